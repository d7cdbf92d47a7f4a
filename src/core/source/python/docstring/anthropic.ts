import { stringOf, type Text } from '../../traced';
import {
  blockEnd,
  type Docstring,
  googleItem,
  itemsIn,
  numpyParameters,
  numpySections,
  type Section,
  sphinxParameters,
  sphinxSections,
} from './sections';
import { doubted, joinLines, type Line, linesOf, sharedMargin, trimmed } from './text';

const HEADING = /^(Arguments|Args|Parameters|Params|Raises|Exceptions|Except|Attributes|Examples?|Returns|Yields):\s*$/;
const SINGLE = /^(?:examples?|returns|yields)$/;

interface Reading {
  readonly prose: readonly Line[];
  readonly parameters: [string, Text][];
  /** How many entries it found. */
  readonly size: number;
}

/** The Anthropic SDK uses docstring_parser, which tries every style and keeps the one that finds most. */
export function readAsAnthropic(doc: Text): Docstring {
  const lines = linesOf(doc);
  const [sphinx, numpy] = [sphinxSections(lines), numpySections(lines)];
  const readings: Reading[] = [
    { prose: sphinx[0]?.lines ?? [], parameters: sphinxParameters(doc, sphinx), size: sphinx.length - 1 },
    ...google(doc, lines),
    { prose: numpy[0]?.lines ?? [], parameters: numpyParameters(doc, numpy), size: numpy.length - 1 },
  ];
  const { prose, parameters } = readings.reduce((best, each) => (each.size > best.size ? each : best));
  const isMixed = readings.filter(({ size }) => size > 0).length > 1 || /^@\w+.*:/m.test(stringOf(doc));
  const doubt = isMixed ? { span: doc.span, reason: 'This docstring mixes styles.' } : undefined;
  return { description: doubted(summaryOf(doc, prose), doubt), parameters: new Map(parameters) };
}

/** The first line always becomes a paragraph of its own. */
function summaryOf(doc: Text, [first, ...rest]: readonly Line[]): Text {
  const long = trimmed(joinLines(doc, rest));
  if (!first || stringOf(long) === '') return joinLines(doc, first ? [first] : []);
  const gap = rest[0]?.value === '' ? rest[0].end : [{ value: '\n' }];
  return { ...doc, pieces: [...first.text.pieces, ...first.end, ...gap, ...long.pieces] };
}

function google(doc: Text, lines: readonly Line[]): Reading[] {
  const sections = lines.flatMap((heading, at): Section[] => {
    const name = HEADING.exec(heading.value)?.[1]?.toLowerCase();
    return name ? [{ heading, name, lines: lines.slice(at + 1, blockEnd(lines, at + 1)) }] : [];
  });
  const listed = sections.filter(({ name }) => !SINGLE.test(name));
  const items = listed.map((section) => itemsIn(section.lines));
  // An empty section, or an entry with no colon, makes the library give this style up.
  const isBroken = (own: Line[][]): boolean =>
    own.length === 0 || own.some((item) => item.every(({ value }) => !value.includes(':')));
  if (items.some(isBroken)) return [];
  const parameters = listed
    .flatMap(({ name }, index) => (/^(?:arg|param|attr)/.test(name) ? (items[index] ?? []) : []))
    .flatMap((item) => googleItem(doc, item, () => sharedMargin(item.slice(1))?.length ?? 0))
    .map(([name, text]): [string, Text] => [name, stringOf(text).startsWith('\n') ? trimmed(text) : text]);
  const prose = lines.slice(0, sections[0]?.heading && lines.indexOf(sections[0].heading));
  return [{ prose, parameters: parameters.toReversed(), size: items.flat().length + sections.length - listed.length }];
}
