import { SOURCES } from '../../../claude/sources';
import { isEnglish } from '../../../wording/language';
import { contentWords } from '../../../wording/terms';
import { EMPTY_WORDS, wordSet } from '../../../wording/vocabulary';
import { nameList } from '../../../words';
import type { ToolRule } from '../../rule';
import { toolWithParameters } from './examples';
import { judgedWording } from './judged';
import { hasKeyword, hasType, type Parameter, parametersOf } from './parameters';

const VAGUE_NAME =
  /^(?:(?:data|info|input|val|value|arg|args|param|params|obj|object|thing|stuff|misc|extra|flag|tmp|temp|str|var|foo|bar|baz|field|item|option|opt)_?\d*|[a-z]\d?)$/i;
/** Letters that have a settled meaning as numbers. */
const COORDINATE = /^[abnkrgxyz]\d?$/;
/** Words that make a description no clearer than the name. */
const GENERIC = wordSet('process processed pass passed send string number text parameter argument first second extra');

export const parameterVagueName: ToolRule = {
  id: 'parameter-vague-name',
  scope: 'tool',
  severity: 'hint',
  title: 'A parameter has a vague name',
  reason:
    'A name such as `data` or `arg1` fits any value, so unless its description makes up for it, Claude guesses. ' +
    'This check covers English.',
  alsoReads: 'description',
  source: SOURCES.defineTools,
  examples: {
    bad: toolWithParameters({ data: { type: 'string', description: 'The data.' } }),
    good: toolWithParameters({ carrier: { type: 'string', description: 'The company that carries it, such as DHL.' } }),
  },
  check(context) {
    const parameters = parametersOf(context);
    const vague = parameters.filter((each) => each.isTopLevel && VAGUE_NAME.test(each.name) && !isExplained(each));
    const wording = vague[0] && judgedWording(context);
    if (!wording) return [];
    // Beside a key, "value" is the right word.
    const hasKey = parameters.some(({ name }) => name === 'key' || name === 'name' || name === 'selector');
    const left = vague.filter(({ name }) => !(hasKey && name === 'value') && !wording.text.includes(`${name}:`));
    if (!left[0]) return [];
    const names = nameList(left.map(({ name }) => name));
    const message = `${names} could mean anything. Use a name that says what it holds, such as order_id or search_text.`;
    return [{ path: left[0].path, message }];
  },
};

function isExplained(parameter: Parameter): boolean {
  const { name, description } = parameter;
  if (hasKeyword(parameter, ['properties', 'enum', 'const', 'format'])) return true;
  if (COORDINATE.test(name) && (hasType(parameter, 'number') || hasType(parameter, 'integer'))) return true;
  const telling = contentWords(description.toLowerCase()).filter(
    (word) => !EMPTY_WORDS.has(word) && !GENERIC.has(word) && !VAGUE_NAME.test(word),
  );
  return telling.length > 0 || !isEnglish(description);
}
