import { SOURCES } from '../../../claude/sources';
import { memoize } from '../../../memoize';
import { mapInSteps } from '../../../steps';
import { ASPECT_PROMPTS, ASPECTS, coveredAspects, fillsSection } from '../../../wording/checklist';
import { onlyRepeats } from '../../../wording/description';
import { placeholderIn } from '../../../wording/placeholders';
import { type Stakes, stakesOf } from '../../../wording/stakes';
import { wordsIn } from '../../../wording/terms';
import { listOf, plural } from '../../../words';
import type { CostlyRule, ToolContext } from '../../rule';
import { exampleTool, toolWithParameters } from './examples';
import { judgedWording } from './judged';

/** Any one of these is enough, whatever is at stake. */
const ENOUGH = { sentences: 3, words: 24, aspects: 3 };
/** However they are punctuated, fewer words than this do not make three sentences. */
const FEWEST_WORDS = 12;
/** The words that are enough, by the points at stake. */
const WORDS_BY_POINTS = [7, 9, 12, 18];
/** With nothing to fill in and nothing to mistake it for, "Close the page" will do. */
const WORDS_ALONE = 3;

const number = { type: 'string', description: 'Its tracking number, such as PX-8841.' };

export const descriptionShort: CostlyRule = {
  id: 'description-short',
  scope: 'request',
  alsoFor: ['list', 'file', 'folder'],
  costly: true,
  severity: 'hint',
  title: 'The description is missing or too short',
  reason:
    'Claude chooses a tool mostly by its description. A few words do for a tool with no parameters and no neighbour. ' +
    'One that has many parameters, deletes, or stands among tools with similar names needs three or four sentences, ' +
    'or three aspects of the checklist. This check covers English.',
  source: SOURCES.defineTools,
  examples: {
    bad: { tools: [toolWithParameters({ number }, { description: 'Finds a shipment.' })] },
    good: { tools: [exampleTool()] },
  },
  *check({ tools }) {
    const allStakes = yield* stakesOf(tools.map(({ tool }) => tool));
    const remarks = yield* mapInSteps(allStakes, (stakes, index) => {
      const context = tools[index] as ToolContext;
      const words = doubtfulLength(context);
      if (words === undefined || words >= wordsNeeded(stakes)) return [];
      const path = context.tool.description === undefined ? [] : ['description'];
      const neighbours = stakes.neighbours.map((other) => tools[other]?.name ?? '');
      return { tool: index, path, message: messageFor(context, words, stakes, neighbours) };
    });
    return remarks.flat();
  },
};

/** The words of a description that is short enough for the stakes to decide. */
const doubtfulLength = memoize((context: ToolContext): number | undefined => {
  const wording = judgedWording(context);
  if (!wording || wording.text.length > 600) return undefined;
  const { text, lower, sentences, nameWords } = wording;
  if (text.trim() === '') return 0;
  // "Error Responses: 400: Bad request" makes a description no longer.
  const telling = sentences.filter(({ section, plain }) => !section || fillsSection(plain));
  const words = wordsIn(telling.length < sentences.length ? telling.map(({ plain }) => plain).join(' ') : lower).length;
  if (words >= ENOUGH.words || (words >= FEWEST_WORDS && telling.length >= ENOUGH.sentences)) return undefined;
  // The first two have hints of their own.
  const isSettled =
    onlyRepeats(lower, nameWords) || placeholderIn(text) || coveredAspects(context.tool).length >= ENOUGH.aspects;
  return isSettled ? undefined : words;
});

function wordsNeeded({ parameters, points }: Stakes): number {
  return parameters + points === 0 ? WORDS_ALONE : (WORDS_BY_POINTS[points] ?? ENOUGH.words);
}

function messageFor({ tool }: ToolContext, words: number, stakes: Stakes, neighbours: readonly string[]): string {
  if (words === 0) return 'It has no description. Say what it does, when to use it and what it returns.';
  const reasons = [
    stakes.deletes && 'deletes',
    stakes.parameters > 3 && `takes ${stakes.parameters} parameters`,
    neighbours.length > 0 && `stands beside ${listOf(neighbours.slice(0, 2))}`,
  ].filter((reason) => reason !== false);
  const covered = coveredAspects(tool);
  const missing = ASPECTS.filter((aspect) => !covered.includes(aspect)).map((aspect) => ASPECT_PROMPTS[aspect]);
  const why = reasons.length > 0 ? `, for a tool that ${listOf(reasons)}` : '';
  return `The description has only ${plural(words, 'word')}${why}. Say ${listOf(missing.slice(0, ENOUGH.aspects))}.`;
}
