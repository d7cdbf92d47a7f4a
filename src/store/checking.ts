import { Checker } from '../core/lint/check';
import { subjectOf, workspaceTarget } from '../core/lint/target';
import type { Workspace } from '../core/workspace/workspace';
import type { App } from './app';
import { type Part, tabPart } from './parts';

const PAUSE_MS = 300;

/** Keeps `state.report` current: at once for what is cheap, and after a pause in typing for the rest. */
export const CHECKING: Part<void> = tabPart(startChecking);

function startChecking({ store, services }: App): void {
  const checker = new Checker();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let slowWork = Promise.resolve();

  const current = (): Workspace => store.getState().workspace;

  function publish(): void {
    const report = checker.check(current().tools.map(subjectOf), workspaceTarget(current()));
    if (report !== store.getState().report) store.setState({ report });
  }

  async function checkExamples(workspace: Workspace): Promise<void> {
    for (const tool of workspace.tools) {
      // A later edit has queued a run of its own.
      if (current().tools !== workspace.tools) return;
      if (await checker.checkExamples(subjectOf(tool), services.checkInput)) publish();
    }
  }

  function afterPause(): void {
    const workspace = current();
    checker.compareTools(workspace.tools.map(subjectOf), workspaceTarget(workspace));
    publish();
    slowWork = slowWork.then(() => checkExamples(workspace));
  }

  function onChange(pauseMs: number): void {
    publish();
    clearTimeout(timer);
    timer = setTimeout(afterPause, pauseMs);
  }

  store.subscribe(({ workspace: now }, { workspace: before }) => {
    if (now.tools !== before.tools || now.settings !== before.settings || now.mutedRules !== before.mutedRules) {
      onChange(PAUSE_MS);
    }
  });
  onChange(0);
}
