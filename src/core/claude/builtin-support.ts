import type { BuiltinType } from './builtins';
import type { Host } from './hosts';
import type { ModelFacts } from './models';

/** `unknown`: the documentation does not say. */
export type Support = 'yes' | 'no' | 'unknown';

const sinceOpus48 = (_id: string, { version }: ModelFacts): Support => (version >= 4.8 ? 'yes' : 'no');
const unlisted = (): Support => 'unknown';
const toolSearch = (id: string): Support => (id === 'claude-sonnet-5' ? 'unknown' : 'yes');

const isHaiku45 = (id: string): boolean => id.startsWith('claude-haiku-4-5');

function computerToolset(id: string, facts: ModelFacts, { platform }: Host): Support {
  const isUnlisted = platform === 'bedrock' && facts.version >= 4.8 && id !== 'claude-opus-5-6';
  return isUnlisted ? 'unknown' : sinceOpus48(id, facts);
}

function lastComputer(id: string, { version }: ModelFacts, { platform }: Host): Support {
  if (isHaiku45(id) || id === 'claude-opus-5-6') return 'no';
  if (id === 'claude-mythos-5-2') return 'unknown';
  if (version < 5.5 && id !== 'claude-fable-5-2') return 'yes';
  if (platform === 'bedrock' && id === 'claude-opus-5-5') return 'yes';
  return platform === 'bedrock' || platform === 'foundry' ? 'unknown' : 'no';
}

function earlierComputer(id: string, { version }: ModelFacts): Support {
  if (isHaiku45(id)) return 'yes';
  return version > 4.5 ? 'no' : 'unknown';
}

/** The types that not every current model takes. */
const SUPPORT: Partial<Record<BuiltinType, (id: string, facts: ModelFacts, host: Host) => Support>> = {
  wait_20261101: sinceOpus48,
  computer_toolset_20260801: computerToolset,
  browser_toolset_20260801: sinceOpus48,
  computer_20251124: lastComputer,
  computer_20250124: earlierComputer,
  computer_20241022: unlisted,
  bash_20241022: unlisted,
  text_editor_20250429: unlisted,
  text_editor_20250124: () => 'no',
  text_editor_20241022: () => 'no',
  code_execution_20250522: unlisted,
  tool_search_tool_bm25_20251119: toolSearch,
  tool_search_tool_bm25: toolSearch,
  tool_search_tool_regex_20251119: toolSearch,
  tool_search_tool_regex: toolSearch,
};

export function builtinSupport(type: string, modelId: string, facts: ModelFacts, host: Host): Support {
  return (Object.hasOwn(SUPPORT, type) && SUPPORT[type as BuiltinType]?.(modelId, facts, host)) || 'yes';
}

/** Whether code that the model runs can call tools. */
export function hasProgrammaticCalling(modelId: string): boolean {
  return !isHaiku45(modelId);
}

const WEB_TOOLS_USE_CODE_FROM = '20260209';

/** Whether only code calls a tool of this type, unless its `allowed_callers` says otherwise. */
export function defaultsToCodeCaller(type: string): boolean {
  return /^web_(search|fetch)_/.test(type) && (versionOf(type) ?? '') >= WEB_TOOLS_USE_CODE_FROM;
}

/** The date in a type such as `bash_20250124`. */
export function versionOf(type: string): string | undefined {
  return /_(\d{8})$/.exec(type)?.[1];
}
