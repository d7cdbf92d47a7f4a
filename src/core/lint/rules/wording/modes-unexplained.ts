import { SOURCES } from '../../../claude/sources';
import { asArray } from '../../../document/json';
import { describeValues } from '../../../schema/describe';
import { isEnglish } from '../../../wording/language';
import { mentions, nameWords, stem } from '../../../wording/terms';
import { nameList } from '../../../words';
import type { ToolRule } from '../../rule';
import { toolWithParameters } from './examples';
import { judgedWording } from './judged';
import { type Parameter, parametersOf } from './parameters';

/** Names of parameters that switch what the tool does, rather than give it a value. */
const SWITCH_NAME =
  /^(?:action|operation|op|method|command)$|(?:^|_)(?:mode|strategy|behaviou?r)$|[a-z](?:Mode|Strategy)$/;
/** Values whose meaning everyone knows. */
const WELL_KNOWN =
  /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|(?:driv|walk|cycl|bicycl)ing|transit|car|bike|foot|light|dark|on|off|asc|desc)$/;
const CODE = /^(?:[a-z]|\d|[a-z]\d)$/i;
const MODE = { type: 'string', enum: ['lite', 'deep'] };

export const modesUnexplained: ToolRule = {
  id: 'modes-unexplained',
  scope: 'tool',
  severity: 'hint',
  title: 'Modes are not explained',
  reason:
    'Merging related operations under an `action` or `mode` parameter is recommended, although older advice says ' +
    'to split them. It works when each value says what it does. This check covers English.',
  alsoReads: 'input_schema',
  source: SOURCES.defineTools,
  examples: {
    bad: toolWithParameters({ mode: { ...MODE, description: 'The mode.' } }),
    good: toolWithParameters({ mode: { ...MODE, description: 'lite gives the latest scan; deep gives every scan.' } }),
  },
  check(context) {
    return parametersOf(context).flatMap((parameter) => {
      const modes = modesOf(parameter);
      const wording = modes.length > 1 ? judgedWording(context) : undefined;
      if (!wording || !isEnglish(parameter.description)) return [];
      const text = `${parameter.description.toLowerCase()} ${wording.lower}`;
      const unexplained = modes.filter((mode) => !isExplained(String(mode), text));
      if (unexplained.length * 2 <= modes.length) return [];
      const message = `${nameList([parameter.name])} does not say when to pass ${describeValues(unexplained)}. Give each value a few words in its description.`;
      return [{ path: parameter.path, message }];
    });
  },
};

/** The values of an enum that switches behaviour, or that are bare codes such as "A" and "B". */
function modesOf({ name, forms, isTopLevel }: Parameter): (string | number)[] {
  const values = isTopLevel ? forms.find((form) => form.enum)?.enum : undefined;
  if (!values) return [];
  const modes = asArray(values).filter((value) => typeof value === 'string' || typeof value === 'number');
  const areCodes = /type$|kind$/i.test(name) && modes.every((mode) => CODE.test(String(mode)));
  return areCodes || SWITCH_NAME.test(name) ? modes.filter((mode) => !WELL_KNOWN.test(String(mode))) : [];
}

function isExplained(mode: string, text: string): boolean {
  const lower = mode.toLowerCase();
  if (CODE.test(mode)) return lower === 'a' ? /\ba ?[:='"`(]|\ba (?:is|for|means)\b/.test(text) : mentions(text, lower);
  return text.includes(lower) || nameWords(mode).every((word) => text.includes(stem(word)));
}
