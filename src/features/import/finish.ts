import { withoutKnown } from '../../core/evals/write-cases';
import { applyImport, type Candidate, type Choices, isTaken } from '../../core/formats/plan';
import type { Stated } from '../../core/formats/types';
import { listOf, plural } from '../../core/words';
import { labelOf } from '../../core/workspace/tools';
import { newId, newWorkspace, type RequestSettings, type Workspace } from '../../core/workspace/workspace';
import type { App } from '../../store/app';
import { type Input, PASTED } from './inputs';

/** What the user settled on in the preview. */
interface Order {
  readonly inputs: readonly Input[];
  readonly candidates: readonly Candidate[];
  readonly choices: Choices;
  readonly stated?: Stated;
}

const SETTING_NAMES: Record<keyof RequestSettings, string> = {
  model: 'model',
  system: 'system prompt',
  maxTokens: 'max_tokens',
  toolChoice: 'tool_choice',
  forcedTool: 'tool_choice',
  disableParallel: 'tool_choice',
  thinking: 'thinking',
  thinkingBudget: 'thinking',
  effort: 'effort',
};

/** "model (claude-haiku-5-5), tool_choice and prompt". Empty when an input has only tools. */
export function describeStated({ settings, prompt }: Stated): string {
  const keys = Object.keys(settings) as (keyof RequestSettings)[];
  const names = keys.map((key) => (key === 'model' ? `model (${settings.model})` : SETTING_NAMES[key]));
  return listOf([...new Set(names), ...(prompt ? ['prompt'] : [])]);
}

export function importHere({ store, actions }: App, order: Order): void {
  const { tools, firstId } = applyImport(store.getState().workspace, order.candidates, order.choices);
  const what = describeTools(order);
  actions.change(`Import ${what}`, (workspace) => withStated(withCases({ ...workspace, tools }, order.inputs), order), {
    select: firstId,
    announce: `Imported ${what}.`,
  });
}

/** A workspace file is the new workspace, with its name, settings and cases. */
export function importIntoNew(app: App, order: Order): void {
  const { label = PASTED } = order.inputs.find((input) => input.imported) ?? {};
  const opened = order.inputs.find((input) => input.imported?.workspace)?.imported?.workspace;
  const base = opened ?? newWorkspace(label === PASTED ? 'Imported tools' : label.replace(/\.\w+$/, ''));
  const { tools } = applyImport({ tools: [] }, order.candidates, order.choices);
  app.persistence.add(withStated(withCases({ ...base, tools }, order.inputs), order));
  app.actions.notify(`Opened a new workspace with ${describeTools(order)}.`);
}

/** Adds the cases of workspace files, apart from repeats and those for a tool that was left out. */
function withCases(workspace: Workspace, inputs: readonly Input[]): Workspace {
  const names = new Set(workspace.tools.map(labelOf));
  const offered = inputs.flatMap((input) => input.imported?.workspace?.cases ?? []);
  const fitting = offered.filter(({ expect }) => expect.every(({ tool }) => names.has(tool)));
  const added = withoutKnown(fitting, workspace.cases).map((draft) => ({ ...draft, id: newId() }));
  return added.length > 0 ? { ...workspace, cases: [...workspace.cases, ...added] } : workspace;
}

function withStated(workspace: Workspace, { stated }: Order): Workspace {
  if (!stated) return workspace;
  return {
    ...workspace,
    settings: { ...workspace.settings, ...stated.settings },
    prompt: stated.prompt || workspace.prompt,
  };
}

function describeTools({ candidates, choices }: Order): string {
  return plural(candidates.filter((candidate) => isTaken(candidate, choices)).length, 'tool');
}
