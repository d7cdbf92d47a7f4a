import { SOURCES } from '../../../claude/sources';
import { type Wording } from '../../../wording/description';
import { stem, wordsIn } from '../../../wording/terms';
import { actionOf, isVerb } from '../../../wording/verbs';
import type { ToolRule } from '../../rule';
import { exampleTool } from './examples';
import { judgedWording } from './judged';
import { isPlaceholderName } from './placeholder-text';

export const nameWithoutVerb: ToolRule = {
  id: 'name-without-verb',
  scope: 'tool',
  severity: 'hint',
  title: 'The name has no verb',
  reason:
    'A bare noun does not say whether the tool reads, creates or deletes the thing. A tool that gathers several ' +
    'operations under an `action` parameter is exempt. This check covers English.',
  alsoReads: 'description',
  source: SOURCES.defineTools,
  examples: { bad: exampleTool({ name: 'parcel_status' }), good: exampleTool() },
  check(context) {
    const wording = judgedWording(context);
    if (!wording?.nameWords.length || wording.nameWords.some(isVerb) || isPlaceholderName(context.name)) return [];
    const { nameWords } = wording;
    const opening = openingWord(wording);
    // No list holds every verb, but a description usually opens with the tool's own.
    if (opening && nameWords.some((word) => stem(word) === stem(opening)) && isUsedAsVerb(opening, wording)) return [];
    if (nameWords.includes('to') || context.nodes.some(({ key }) => key === 'action' || key === 'operation')) return [];
    const verb = (opening && actionOf(opening)) ?? 'get';
    const message = `The name has no verb. Say what the tool does to the thing, as in ${verb}_${nameWords.slice(-2).join('_')}.`;
    return [{ path: ['name'], message }];
  },
};

function openingWord({ sentences }: Wording): string | undefined {
  return wordsIn(sentences[0]?.plain.slice(0, 40) ?? '')[0];
}

/** "Dithers an image" has a verb where "Weather for a city" has none. */
function isUsedAsVerb(opening: string, { sentences, nameWords }: Wording): boolean {
  const rest = sentences[0]?.plain.slice(opening.length) ?? '';
  if (/^ (?:an?|the|one|two|all|every|each)\b/.test(rest)) return true;
  return opening.endsWith('s') && !nameWords.includes(opening);
}
