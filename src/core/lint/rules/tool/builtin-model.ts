import { builtinSupport, defaultsToCodeCaller, hasProgrammaticCalling } from '../../../claude/builtin-support';
import { BUILTINS } from '../../../claude/builtins';
import { SOURCES } from '../../../claude/sources';
import { asString, equalJson, type JsonObject } from '../../../document/json';
import { set } from '../../../document/operations';
import { suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';

const WAIT = { type: 'wait_20261101', name: 'wait' };

export const builtinModel: ToolRule = {
  id: 'builtin-model',
  scope: 'tool',
  severity: 'error',
  title: 'The model does not have this tool',
  reason:
    'Some versions of Anthropic-defined tools work on certain models only. The newer web tools are called from code by default, so a model without programmatic calling needs allowed_callers set to direct. Where the docs list nothing, this is a warning.',
  source: SOURCES.toolReference,
  examples: { bad: WAIT, good: { type: 'bash_20250124', name: 'bash' }, model: 'claude-sonnet-4-6' },
  check({ tool, builtin }, { id, facts, host }) {
    if (!builtin || !facts) return [];
    const type = asString(tool.type) ?? '';
    const support = builtinSupport(type, id, facts, host);
    if (support === 'yes') return directCallRemarks(tool, type, id);

    const [better, { name } = builtin] =
      [...BUILTINS].find(
        ([other, { family }]) => family === builtin.family && builtinSupport(other, id, facts, host) === 'yes',
      ) ?? [];
    const fixes = better && name ? [suggestion(`Use ${better}`, set(['type'], better), set(['name'], name))] : [];
    return support === 'no'
      ? [{ path: ['type'], message: `${id} does not support ${type}.`, fixes }]
      : [{ path: ['type'], message: `The docs do not list ${type} for ${id}.`, severity: 'warning', fixes }];
  },
};

function directCallRemarks(tool: JsonObject, type: string, modelId: string): Remark[] {
  if (!defaultsToCodeCaller(type) || hasProgrammaticCalling(modelId)) return [];
  if (equalJson(tool.allowed_callers, ['direct'])) return [];
  return [
    {
      path: tool.allowed_callers === undefined ? [] : ['allowed_callers'],
      message: `${modelId} cannot call tools from code, so this version needs allowed_callers: ["direct"].`,
      fixes: [suggestion('Call it directly', set(['allowed_callers'], ['direct']))],
    },
  ];
}
