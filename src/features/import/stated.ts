import type { Stated } from '../../core/formats/types';
import { DEFAULT_SETTINGS, type RequestSettings, type Workspace } from '../../core/workspace/workspace';

type Values = RequestSettings & Pick<Workspace, 'prompt'>;

/** Something besides the tools that a request states, and that differs from the workspace. */
export interface Offer {
  readonly label: string;
  readonly patch: Partial<Values>;
  readonly value: string;
  /** What it would replace, if the user has set that. Then it is taken only when they ask. */
  readonly replaces?: string;
}

const GROUPS: Readonly<Record<string, readonly (keyof Values)[]>> = {
  Model: ['model'],
  Host: ['host'],
  'System prompt': ['system'],
  Prompt: ['prompt'],
  max_tokens: ['maxTokens'],
  tool_choice: ['toolChoice', 'forcedTool', 'asksInstead', 'disableParallel'],
  thinking: ['thinking', 'thinkingBudget'],
  effort: ['effort'],
};

const SWITCHES: Partial<Record<keyof Values, string>> = {
  asksInstead: 'asked for in the prompt',
  disableParallel: 'one call at a time',
};

const UNSET: Values = { ...DEFAULT_SETTINGS, prompt: '' };

export function offersIn(stated: Stated, { settings, prompt }: Pick<Workspace, 'settings' | 'prompt'>): Offer[] {
  const given: Partial<Values> = { ...stated.settings, prompt: stated.prompt };
  const current: Values = { ...settings, prompt };
  return Object.entries(GROUPS).flatMap(([label, keys]) => {
    const changed = keys.filter((key) => given[key] !== undefined && given[key] !== '' && given[key] !== current[key]);
    if (changed.length === 0) return [];
    const patch = Object.fromEntries(keys.flatMap((key) => (given[key] === undefined ? [] : [[key, given[key]]])));
    const isSet = keys.some((key) => current[key] !== UNSET[key]);
    return { label, patch, value: describe(given, keys), replaces: isSet ? describe(current, keys) : undefined };
  });
}

function describe(values: Partial<Values>, keys: readonly (keyof Values)[]): string {
  const parts = keys.map((key) => values[key] && (SWITCHES[key] ?? values[key]));
  return parts.filter(Boolean).join(', ') || 'default';
}

/** `names` says what the request's tools are called in the workspace. */
export function withOffers(
  workspace: Workspace,
  offers: readonly Offer[],
  names?: ReadonlyMap<string, string>,
): Workspace {
  if (offers.length === 0) return workspace;
  const { prompt = workspace.prompt, ...stated } = offers.reduce<Partial<Values>>(
    (all, { patch }) => ({ ...all, ...patch }),
    {},
  );
  const forcedTool = stated.forcedTool && names?.get(stated.forcedTool);
  return { ...workspace, prompt, settings: { ...workspace.settings, ...stated, ...(forcedTool && { forcedTool }) } };
}
