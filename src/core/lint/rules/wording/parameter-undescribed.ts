import { SOURCES } from '../../../claude/sources';
import { asString } from '../../../document/json';
import { wordingOf } from '../../../wording/description';
import { mentions } from '../../../wording/terms';
import { nameList } from '../../../words';
import type { ToolRule } from '../../rule';
import { toolWithParameters } from './examples';
import { hasKeyword, type Parameter, parametersOf } from './parameters';

export const parameterUndescribed: ToolRule = {
  id: 'parameter-undescribed',
  scope: 'tool',
  severity: 'hint',
  title: 'A parameter has no description',
  reason:
    'A name and a type leave Claude to guess the meaning, the unit and the form. ' +
    "A parameter that the tool's own description explains counts as described.",
  alsoReads: 'description',
  source: SOURCES.defineTools,
  examples: {
    bad: toolWithParameters({ carrier: { type: 'string' } }),
    good: toolWithParameters({ carrier: { type: 'string', description: 'The company that carries it, such as DHL.' } }),
  },
  check(context) {
    const parameters = parametersOf(context);
    const bare = parameters.filter(({ description }) => description === '');
    if (bare.length === 0) return [];
    const described = new Set(parameters.filter(({ description }) => description !== '').map(({ name }) => name));
    const { text } = wordingOf(context.tool);
    const missing = bare.filter((each) => !described.has(each.name) && !needsNone(each) && !explains(text, each.name));
    if (!missing[0]) return [];
    const names = missing.map(({ name }) => name);
    const verb = new Set(names).size === 1 ? 'has' : 'have';
    const message = `${nameList(names)} ${verb} no description. Say what to pass, with the unit or an example.`;
    return [{ path: missing[0].path, message }];
  },
};

/** A constant leaves no choice, a group is described by its members, and a member may be by its group. */
function needsNone(parameter: Parameter): boolean {
  if (hasKeyword(parameter, ['const', 'properties'])) return true;
  if (parameter.isTopLevel) return false;
  const around =
    asString(parameter.parent?.schema.description) ?? asString(parameter.parent?.parent?.schema.description);
  return hasKeyword(parameter, ['enum']) || mentions(around ?? '', parameter.name);
}

/** An identifier explains itself wherever it stands. A plain word must be set off, as in a docstring's `Args:`. */
function explains(text: string, name: string): boolean {
  if (!mentions(text, name)) return false;
  if (/[_A-Z]/.test(name.slice(1))) return true;
  return [':', ' :', ' (', ' -', '=', '`', '*', "'", '"', ' param', ' arg'].some((mark) => text.includes(name + mark));
}
