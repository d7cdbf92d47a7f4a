import { SOURCES } from '../../../claude/sources';
import { asArray, valueAt } from '../../../document/json';
import { isEnglish } from '../../../wording/language';
import { anyOf, r } from '../../../wording/patterns';
import { nameList } from '../../../words';
import type { Remark, ToolContext, ToolRule } from '../../rule';
import { toolWithParameters } from './examples';
import { judgedWording } from './judged';
import { hasKeyword, hasType, type Parameter, parametersOf } from './parameters';

const DATE_NAME =
  /(?:^|[_-])(?:date|datetime|time|timestamp|deadline|birthday|dob)$|^date[_A-Z]|[a-z](?:Date|Time|Timestamp)$|ed(?:_at|At)$|^(?:since|until)$/;
const ID_NAME = /(?:^|[_-])ids?$|[a-z](?:Ids?|IDs?)$/;
const SHAPING_KEYWORDS = ['format', 'pattern', 'enum', 'const', 'examples', 'example', 'default'];
const SHOWS_FORM = anyOf(
  [
    r`\d|['"\x60]\S|e\.g\b|example|such as|\blike\b|format`,
    r`\b(?:iso|rfc|uuid|guid|sha|cve|unix|epoch|yyyy|hh|url|email)`,
    r`\b(?:numeric|digits?|hex|prefix|seconds|milliseconds|starts? with)`,
  ],
  'i',
);
/** An id needs no form when Claude is told where to get it. */
const NAMES_SOURCE =
  /\b(?:from|returned|obtained|given by|provided by|shown|printed|found|listed|use|call|see|via)\b|[a-z]_[a-z]/i;

export const formatUnstated: ToolRule = {
  id: 'format-unstated',
  scope: 'tool',
  severity: 'hint',
  title: 'A date or an id has no format or example',
  reason:
    'A date can be written in many ways, and an id that Claude has never seen gets made up. A `format`, a ' +
    '`pattern`, an example, or the tool that the id comes from settles it. This check covers English.',
  alsoReads: 'description',
  source: SOURCES.defineTools,
  examples: {
    bad: toolWithParameters({ sent_date: { type: 'string', description: 'The day it was sent.' } }),
    good: toolWithParameters({ sent_date: { type: 'string', format: 'date', description: 'The day it was sent.' } }),
  },
  check(context) {
    const dates: Parameter[] = [];
    const ids: Parameter[] = [];
    for (const parameter of parametersOf(context)) {
      const { name, description } = parameter;
      // A parameter with no description at all has its own hint.
      if (description === '') continue;
      const isId = ID_NAME.test(name);
      if (isId ? NAMES_SOURCE.test(description) : !DATE_NAME.test(name)) continue;
      if (!showsForm(parameter, context)) (isId ? ids : dates).push(parameter);
    }
    return [
      ...remarkOn(dates, 'Set format to date or date-time, or give an example such as 2026-03-31.'),
      ...remarkOn(ids, 'Give an example, or name the tool that returns it.'),
    ];
  },
};

function showsForm(parameter: Parameter, context: ToolContext): boolean {
  const { name, description } = parameter;
  if (!hasType(parameter, 'string') || hasKeyword(parameter, SHAPING_KEYWORDS) || SHOWS_FORM.test(description)) {
    return true;
  }
  if (asArray(context.tool.input_examples).some((example) => valueAt(example, [name]) !== undefined)) return true;
  const wording = judgedWording(context);
  if (!wording || !isEnglish(description)) return true;
  const subject = ID_NAME.test(name) ? /\bids?\b|_id\b/ : /date|time/;
  return wording.sentences.some(
    ({ text, plain }) =>
      (text.includes(name) || subject.test(plain)) && (SHOWS_FORM.test(text) || /\b(?:from|by) \S+[_-]/.test(plain)),
  );
}

function remarkOn(parameters: readonly Parameter[], advice: string): Remark[] {
  if (!parameters[0]) return [];
  const names = nameList(parameters.map(({ name }) => name));
  return [{ path: parameters[0].path, message: `Nothing shows how to write ${names}. ${advice}` }];
}
