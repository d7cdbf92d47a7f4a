import { SOURCES } from '../../../claude/sources';
import { asArray, entriesOf } from '../../../document/json';
import { anyOf, largePattern, r } from '../../../wording/patterns';
import type { Sentence } from '../../../wording/sentences';
import { nameList } from '../../../words';
import type { ToolContext, ToolRule } from '../../rule';
import { GOOD_DESCRIPTION, toolWithParameters } from './examples';
import { judgedWording } from './judged';
import { parametersOf } from './parameters';

const QUOTED = r`[\x60'"]([A-Za-z_]\w{1,63})[\x60'"]`;
const IDENTIFIER = r`\b([a-z]+(?:_[a-z\d]+|[A-Z][a-z]+){1,8})\b`;
const NAME = `(?:${QUOTED}|${IDENTIFIER})`;
const ADJECTIVE = r`(?:only|same|first|second|third|last|main|right|wrong|correct|given|other|url|search|query|\w+(?:ed|ing|al|ive|ant|ate))`;
const KIND = '(?:[Pp]aram(?:eter)?|[Aa]rg(?:ument)?)';
/** "the limit parameter",  "parameter page_size", "set dry_run to", "pass `cursor`". */
const MENTION = largePattern(
  [
    r`${NAME} ${KIND}\b`,
    r`\b[Tt]he (?!${ADJECTIVE} )([a-z]{2,30}) ${KIND}\b`,
    r`\b${KIND} ${NAME}`,
    r`\b[Ss]et(?:ting)? ${NAME}(?: to\b| ?=)`,
    r`\b(?:[Pp]ass|[Pp]rovide|[Ss]pecify|[Ss]upply) (?:the |an? )?(?:\x60(\w{2,64})\x60|${IDENTIFIER})`,
  ].join('|'),
  'g',
);
const MAY_MENTION = /param|arg|set|pass|provide|specify|supply/;
/** An entry of a docstring's `Args:`. */
const ENTRY =
  /^(?:[-*] )?[`*]{0,2}([a-z_]\w{1,63})[`*]{0,2}(?: \([^)]{0,60}\))?:|^[:@]param (?:\{?\w+\}? )?([a-z_]\w{1,63})(?::| -)/;
/** The sentence is about another call, or says that there is no such parameter. */
const ELSEWHERE = anyOf([
  r`\b(?:other|another|subsequent|next|then|later|returned|returns|response|no|not)\b`,
  r`\b(?:to|of|in|with|call|use|from) (?:the )?\x60?[a-z]+[_-]\w+(?!\w|\x60? (?:param|arg))`,
  r`\w\(`,
]);

const CARRIER = { carrier: { type: 'string', description: 'The company that carries it, such as DHL.' } };

export const unknownParameterMentioned: ToolRule = {
  id: 'unknown-parameter-mentioned',
  scope: 'tool',
  severity: 'hint',
  title: 'The description mentions a parameter that does not exist',
  reason:
    'This is usually left over from a rename. Claude then sends an argument that your code ignores. ' +
    'This check covers English.',
  alsoReads: 'input_schema',
  source: SOURCES.defineTools,
  examples: {
    bad: toolWithParameters(CARRIER, { description: `${GOOD_DESCRIPTION} The \`courier\` parameter narrows it.` }),
    good: toolWithParameters(CARRIER, { description: `${GOOD_DESCRIPTION} The \`carrier\` parameter narrows it.` }),
  },
  check(context) {
    const sentences = judgedWording(context)?.sentences ?? [];
    const mentioned = [...documentedIn(sentences), ...sentences.flatMap(parametersNamedIn)];
    if (mentioned.length === 0) return [];
    const known = knownWords(context);
    const unknown = mentioned.filter((name) => !known.has(name));
    if (unknown.length === 0) return [];
    const actual = parametersOf(context).flatMap(({ name, isTopLevel }) => (isTopLevel ? [name] : []));
    const advice =
      actual.length > 0
        ? `Add it, or correct the text: the tool has ${nameList(actual)}.`
        : 'Add it, or correct the text.';
    return [
      {
        path: ['description'],
        message: `The description mentions ${nameList(unknown)}, but there is no such parameter. ${advice}`,
      },
    ];
  },
};

/** Bullets among plain entries are the members of one parameter, and not parameters themselves. */
function documentedIn(sentences: readonly Sentence[]): string[] {
  const entries = sentences
    .map(({ text, section }) => (section === 'parameters' ? ENTRY.exec(text) : null))
    .filter((entry) => entry !== null);
  const plain = entries.filter(([entry]) => !/^[-*] /.test(entry));
  return (plain.length > 0 ? plain : entries).map(nameIn);
}

function parametersNamedIn({ text, plain, section }: Sentence): string[] {
  if (section === 'examples' || section === 'returns') return [];

  if (!MAY_MENTION.test(plain)) return [];
  const names = Array.from(text.matchAll(MENTION), nameIn);
  return names.length > 0 && ELSEWHERE.test(plain) ? [] : names;
}

function nameIn(match: RegExpExecArray): string {
  return match.slice(1).find(Boolean) ?? '';
}

/** Every property and every listed value, at any depth. */
function knownWords({ name, nodes }: ToolContext): Set<unknown> {
  const known = new Set<unknown>([name, 'true', 'false', 'null']);
  for (const { schema } of nodes) {
    for (const [key] of entriesOf(schema.properties)) known.add(key);
    for (const value of asArray(schema.enum)) known.add(value);
    known.add(schema.const).add(schema.default);
  }
  return known;
}
