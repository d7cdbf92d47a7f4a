import { withoutKnown } from '../../core/evals/write-cases';
import { formatCount, plural } from '../../core/words';
import type { CaseDraft } from '../../core/workspace/cases';
import type { App } from '../app';
import { caseActions } from './cases';
import { SCREEN } from './screen';

/** Adds the cases that the workspace lacks, and shows them. */
export function importCases({ store, actions }: App, drafts: readonly CaseDraft[]): void {
  const fresh = withoutKnown(drafts, store.getState().workspace.cases);
  const known = fresh.length < drafts.length ? ` ${formatCount(drafts.length - fresh.length)} already here.` : '';
  if (fresh.length > 0) caseActions(actions).addCases(fresh, `Imported ${plural(fresh.length, 'case')}.${known}`);
  else actions.notify('There are no new cases in it.');
  actions.showView('evals');
}

/** Adds a case unless it is there already, and opens it. */
export function keepAndOpen(app: App, draft: CaseDraft): void {
  const known = app.store.getState().workspace.cases.find((other) => withoutKnown([draft], [other]).length === 0);
  const announce = 'It expects what the model did. If that was wrong, correct it here.';
  const [openCaseId] = known ? [known.id] : caseActions(app.actions).addCases([draft], announce);
  app.part(SCREEN).setState({ tab: 'cases', filter: undefined, search: '', openCaseId });
  app.actions.showView('evals');
}
