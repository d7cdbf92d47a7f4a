import { stringOf, type Text } from '../../traced';
import {
  blockEnd,
  type Docstring,
  googleItem,
  itemsIn,
  numpyParameters,
  numpySections,
  PARAMETERS,
  type Section,
  sphinxParameters,
  sphinxSections,
} from './sections';
import { cut, doubted, isBlank, joinLines, type Line, linesOf, marginOf, trimmed, withoutEmptyEnds } from './text';

// FastMCP and Pydantic AI both read docstrings with the Griffe library, and each keeps different parts.

const KNOWN =
  /^(?:type (?:args|arguments|params|parameters|aliases)|raises|exceptions|returns|yields|receives|examples|attributes|functions|methods|classes|modules|warns|warnings)$/;
/** The other headings at which FastMCP ends a description. */
const ASIDES =
  /^(?:attention|caution|danger|error|example|hint|important|notes?|raise|references|return|see also|tip|todo|warning|yield)$/;

function isKnown({ name }: Section): boolean {
  return PARAMETERS.test(name) || KNOWN.test(name);
}

function googleSections(lines: readonly Line[]): Section[] {
  const sections: Section[] = [];
  let isCode = false;
  for (let at = 0, line = lines[0]; line; line = lines[at]) {
    const next = lines[at + 1];
    if (/^ *```/.test(line.value)) isCode = !isCode;
    const name = isCode ? undefined : /^(\w[\s\w-]*):(?:\s|$)/.exec(line.value)?.[1]?.toLowerCase();
    if (name && (at === 0 || isBlank(lines[at - 1])) && next && !isBlank(next) && next.value.startsWith(' ')) {
      const end = blockEnd(lines, at + 1, marginOf(next));
      sections.push({ heading: line, name, lines: lines.slice(at + 1, end) });
      at = end;
      continue;
    }
    if (sections.length === 0 || sections.at(-1)?.heading) sections.push({ name: '', lines: [] });
    sections.at(-1)?.lines.push(line);
    at++;
  }
  return sections.filter(({ lines: own }) => own.some(({ value }) => value !== ''));
}

function googleParameters(doc: Text, sections: readonly Section[]): [string, Text][] {
  return sections
    .filter(({ name }) => PARAMETERS.test(name))
    .flatMap(({ lines }) => itemsIn(lines))
    .flatMap((item) => googleItem(doc, item, (line) => Math.min(marginOf(line), item[0] ? marginOf(item[0]) * 2 : 0)));
}

/** The lines of a block, with another margin. */
function reindented({ lines }: Section, margin: string): Line[] {
  const width = lines[0] ? marginOf(lines[0]) : 0;
  const kept = lines.slice(0, lines.findLastIndex((line) => !isBlank(line)) + 1);
  return kept.map((line) => {
    if (line.value.length <= width) return cut(line, width);
    if (width >= margin.length) return cut(line, width - margin.length);
    return { ...line, text: { ...line.text, pieces: [{ value: margin }, ...cut(line, width).text.pieces] } };
  });
}

/** Parts with one blank line between them. */
function paragraphs(doc: Text, parts: readonly (readonly Line[])[]): Text {
  const all = linesOf(doc);
  const after = new Map(all.map(({ end }, index) => [end[0]?.from?.index, all[index + 1]]));
  const lines = parts.flatMap((part, index) => {
    const kept = withoutEmptyEnds(part);
    if (index === parts.length - 1) return kept;
    // The blank line that is written there, so that an edit across it has a place.
    const written = after.get(kept.at(-1)?.end[0]?.from?.index ?? -1);
    return [...kept, written?.value === '' ? written : { value: '', text: { ...doc, pieces: [] }, end: [] }];
  });
  return joinLines(doc, lines);
}

function otherStyle(doc: Text, lines: readonly Line[]): (Docstring & { sections: Section[] }) | undefined {
  const numpy = numpySections(lines);
  const sections = numpy.length > 1 ? numpy : sphinxSections(lines);
  if (sections.length === 1) return undefined;
  const found = numpy.length > 1 ? numpyParameters(doc, numpy) : sphinxParameters(doc, sections, ' ');
  const description = trimmed(joinLines(doc, sections[0]?.lines ?? []));
  return { description, parameters: new Map(found), sections };
}

export function readAsFastMcp(doc: Text): Docstring {
  const lines = linesOf(trimmed(doc, 'end'));
  const sections = googleSections(lines);
  const end = sections.findIndex((section) => isKnown(section) || ASIDES.test(section.name));
  if (end < 0) return otherStyle(doc, lines) ?? { description: doc, parameters: new Map() };
  const parts = sections.slice(0, end).map((section) => {
    const { heading } = section;
    if (!heading) return section.lines;
    const title = /:\s+(?=\S)/.exec(heading.value);
    const { text, value } = title ? cut(heading, title.index + title[0].length) : heading;
    const shown = title ? { ...text, pieces: [...text.pieces, { value: ':' }] } : trimmed(text);
    return [{ ...heading, value, text: shown }, ...reindented(section, '    ')];
  });
  return { description: trimmed(paragraphs(doc, parts)), parameters: new Map(googleParameters(doc, sections)) };
}

export function readAsPydanticAi(doc: Text, hasReturnType: boolean, format = 'auto'): Docstring {
  const lines = linesOf(trimmed(doc, 'end'));
  const sections = googleSections(lines);
  const other = sections.some(isKnown) ? undefined : otherStyle(doc, lines);
  const unsure = {
    span: doc.span,
    reason: 'Pydantic AI rewrites this part of a docstring in ways that are not followed.',
  };
  // Told one style, it takes the sections of another for prose.
  const isOtherStyle = other ? format === 'google' : sections.some(isKnown) && !/^(?:auto|google)$/.test(format);
  if (isOtherStyle) return { description: doubted(doc, unsure), parameters: new Map() };
  if (other?.description) {
    const isPlain = other.sections.every(({ name }) => /^(?:|param|type|parameters|raises)$/.test(name));
    return { ...other, description: doubted(other.description, isPlain ? undefined : unsure) };
  }
  const parts = sections
    .filter((section) => !isKnown(section))
    .map((section) => (section.heading ? [section.heading, ...reindented(section, '')] : section.lines));
  const summary = paragraphs(doc, parts);
  const parameters = new Map(googleParameters(doc, sections).toReversed());
  const returns = sections.find(({ name }) => name === 'returns');
  const isOdd = sections.some(({ name, heading }) => name === 'warnings' || /:\s*\S/.test(heading?.value ?? ''));
  if (!returns) return { description: doubted(summary, isOdd ? unsure : undefined), parameters };

  const result = joinLines(doc, reindented(returns, ''));
  const isSimple = !stringOf(result).includes('\n') && (hasReturnType || !stringOf(result).includes(':'));
  const pieces = [
    ...(parts.length > 0 ? [{ value: '<summary>' }, ...summary.pieces, { value: '</summary>\n' }] : []),
    { value: '<returns>\n<description>' },
    ...result.pieces,
    { value: '</description>\n</returns>' },
  ];
  return { description: doubted({ ...doc, pieces }, isSimple && !isOdd ? undefined : unsure), parameters };
}
