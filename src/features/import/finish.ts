import { renameToolInCases } from '../../core/evals/rename';
import { withoutKnown } from '../../core/evals/write-cases';
import { applyPlan } from '../../core/formats/apply-plan';
import { type Choices, isTaken, type Plan, type PlannedArrival } from '../../core/formats/plan';
import type { Conversation } from '../../core/run/conversation';
import { joinedTo } from '../../core/run/recording';
import { listOf, plural } from '../../core/words';
import { type CaseDraft, type EvalCase, expectedCalls } from '../../core/workspace/cases';
import { newId, newWorkspace, type Workspace } from '../../core/workspace/workspace';
import type { App } from '../../store/app';
import { nextTask } from '../../store/long-work';
import { PLAYGROUND } from '../../store/playground/playground';
import { showIfLarge } from '../../store/show-if-large';
import { type Offer, withOffers } from './stated';

/** What the user settled on in the preview. */
export interface Order {
  readonly plan: Plan;
  readonly choices: Choices;
  /** From case files that came with the tools. */
  readonly cases: readonly CaseDraft[];
  readonly offers: readonly Offer[];
  /** From logs. They go to the playground. */
  readonly conversations?: readonly Conversation[];
}

/** Of several requests, the first one's settings are offered. */
export function statingArrival({ arrivals }: Plan): PlannedArrival | undefined {
  return arrivals.find(({ imported }) => imported.prompt || Object.keys(imported.settings).length > 0);
}

/** A workspace file is the new workspace, with its name, settings and cases. */
export function startingPoint(arrivals: readonly Pick<PlannedArrival, 'label' | 'kind' | 'imported'>[]): Workspace {
  const opened = arrivals.find(({ imported }) => imported.workspace)?.imported.workspace;
  const [first] = arrivals;
  const name = first?.kind === 'file' ? first.label.replace(/\.\w+$/, '') : first?.kind === 'server' && first.label;
  return opened ? { ...opened, tools: [], cases: [] } : newWorkspace(name || 'Imported tools');
}

export function withImport(workspace: Workspace, order: Order): { workspace: Workspace; firstId?: string } {
  const { plan, choices, offers } = order;
  const { tools, catalogues, names, firstId } = applyPlan(workspace, plan, choices);
  const offered = plan.arrivals.flatMap((arrival) => {
    const file = arrival.imported.workspace;
    const own = names.get(arrival) ?? new Map<string, string>();
    const left = new Set(
      plan.candidates.filter((each) => each.arrival === arrival && !own.has(each.name)).map(({ name }) => name),
    );
    return pointedAt(own, file?.cases.filter((each) => !expectedCalls(each).some(({ tool }) => left.has(tool))) ?? []);
  });
  const loose = pointedAt(new Map([...names.values()].toReversed().flatMap((own) => [...own])), order.cases);
  const added = withoutKnown([...offered, ...loose], workspace.cases).map((draft) => ({ ...draft, id: newId() }));
  const cases = added.length > 0 ? [...workspace.cases, ...added] : workspace.cases;
  const stating = statingArrival(plan);
  return {
    workspace: withOffers({ ...workspace, tools, catalogues, cases }, offers, stating && names.get(stating)),
    firstId,
  };
}

/** Cases follow a tool that got a number after its name. */
function pointedAt(names: ReadonlyMap<string, string>, drafts: readonly CaseDraft[]): readonly EvalCase[] {
  let cases: readonly EvalCase[] = drafts.map((draft) => ({ id: '', ...draft }));
  for (const [from, to] of names) if (from !== to) cases = renameToolInCases(cases, from, to);
  return cases;
}

export function importHere(app: App, order: Order): void {
  const { store, actions } = app;
  const before = store.getState().workspace;
  const { workspace, firstId } = withImport(before, order);
  const what = describeOrder(order, workspace.cases.length - before.cases.length);
  actions.change(`Import ${what}`, () => workspace, { select: firstId, announce: `Imported ${what}.` });
  showIfLarge(app, workspace.tools.length - before.tools.length);
  openConversations(app, order);
}

export async function importIntoNew(app: App, start: Workspace, order: Order): Promise<void> {
  const { workspace } = withImport(start, order);
  await nextTask();
  app.persistence.add(workspace);
  app.actions.notify(`Opened a new workspace with ${plural(workspace.tools.length, 'tool')}.`);
  showIfLarge(app, workspace.tools.length);
  openConversations(app, order);
}

function openConversations(app: App, { conversations = [] }: Order): void {
  if (conversations.length === 0) return;
  const { workspace } = app.store.getState();
  void app.part(PLAYGROUND).actions.adopt(conversations.map((conversation) => joinedTo(conversation, workspace)));
  app.actions.showPane('playground');
}

/** "3 tools and 2 cases". Empty when there is nothing to do. */
export function describeOrder({ plan, choices, offers, conversations = [] }: Order, caseCount: number): string {
  const taken = plan.candidates.filter((candidate) => isTaken(candidate, choices));
  const updates = taken.filter(({ held }) => held).length;
  const tools = taken.length - updates;
  const counts = [
    [tools, 'tool'],
    [updates, 'change'],
    [caseCount, 'case'],
    [conversations.length, 'conversation'],
    [taken.length + caseCount > 0 ? 0 : offers.length, 'setting'],
  ] as const;
  return listOf(counts.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun)));
}
