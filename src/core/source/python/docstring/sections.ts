import type { Text } from '../../traced';
import { cut, indented, isBlank, joinLines, type Line, marginOf, trimmed, withoutEmptyEnds } from './text';

/** A docstring as a framework takes it apart. */
export interface Docstring {
  readonly description?: Text;
  readonly parameters: ReadonlyMap<string, Text>;
}

/** A stretch of a docstring. Prose has no heading. */
export interface Section {
  readonly heading?: Line;
  /** The heading's name, in lower case. */
  readonly name: string;
  readonly lines: Line[];
}

export const PARAMETERS = /^(?:(?:keyword |other )?(?:args|arguments)|(?:other )?(?:params|parameters))$/;

/** The lines that belong to a heading: all that are indented, or blank. */
export function blockEnd(lines: readonly Line[], start: number, margin = 1): number {
  let end = start;
  for (let line = lines[end]; line && (isBlank(line) || marginOf(line) >= margin); line = lines[end]) end++;
  return end;
}

/** Splits a block at each line that is no deeper than its first. */
export function itemsIn(block: readonly Line[]): Line[][] {
  const first = block.find((line) => !isBlank(line));
  const items: Line[][] = [];
  for (const line of block) {
    if (first && !isBlank(line) && marginOf(line) <= marginOf(first)) items.push([line]);
    else items.at(-1)?.push(line);
  }
  return items;
}

/** Takes `name (type): words` apart. `follow` says how much of a later line's margin the parser drops. */
export function googleItem(
  whole: Text,
  [first, ...rest]: readonly Line[],
  follow: (line: Line) => number,
): [string, Text][] {
  const colon = first?.value.indexOf(':') ?? -1;
  if (!first || colon < 0) return [];
  const label = first.value.slice(0, colon).trim();
  const name = label.endsWith(')') ? label.replace(/\s*\(.*/, '') : label;
  const words = cut(first, colon + 1);
  const lines = [cut(words, marginOf(words)), ...rest.map((line) => cut(line, isBlank(line) ? 1e9 : follow(line)))];
  const next = rest.find((line) => !isBlank(line));
  const text = joinLines(whole, lines.slice(0, Math.max(1, lines.findLastIndex(({ value }) => value !== '') + 1)));
  return [[name, indented(text, ' '.repeat(next ? follow(next) : marginOf(first) * 2))]];
}

const NUMPY_HEADING =
  /^(?:(?:other )?parameters|deprecated|returns|yields|receives|raises|warns|examples?|attributes|notes?|warnings?|see also|references)$/;

/** Sections under headings that are underlined with dashes. */
export function numpySections(lines: readonly Line[]): Section[] {
  const sections: Section[] = [{ name: '', lines: [] }];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    const name = line?.value.trimEnd().toLowerCase() ?? '';
    if (NUMPY_HEADING.test(name) && /^-+\s*$/.test(lines[at + 1]?.value ?? '')) {
      sections.push({ heading: line, name, lines: [] });
      at++;
    } else if (line) sections.at(-1)?.lines.push(line);
  }
  return sections;
}

export function numpyParameters(whole: Text, sections: readonly Section[]): [string, Text][] {
  const items = sections.filter(({ name }) => PARAMETERS.test(name)).flatMap(({ lines }) => itemsIn(lines));
  return items.flatMap(([label, ...rest]) => {
    const margin = rest[0] ? marginOf(rest[0]) : 4;
    const lines = withoutEmptyEnds(rest.map((line) => cut(line, Math.min(margin, marginOf(line)))));
    const text = indented(trimmed(joinLines(whole, lines)), ' '.repeat(margin));
    return (label?.value.split(':')[0] ?? '').split(',').map((name): [string, Text] => [name.trim(), text]);
  });
}

/** The prose before the first `:field:`, and then each field with the lines that continue it. */
export function sphinxSections(lines: readonly Line[]): Section[] {
  const sections: Section[] = [{ name: '', lines: [] }];
  for (const line of lines) {
    const name = /^:(\w+)[^:]*:/.exec(line.value)?.[1];
    if (name) sections.push({ heading: line, name, lines: [] });
    else sections.at(-1)?.lines.push(line);
  }
  return sections;
}

export function sphinxParameters(whole: Text, sections: readonly Section[], separator?: string): [string, Text][] {
  return sections.flatMap(({ heading, lines }): [string, Text][] => {
    const [label, name] =
      /^:(?:param|parameter|arg|argument|key|keyword) (?:[^:]* )?(\S+?):/.exec(heading?.value ?? '') ?? [];
    if (!heading || !label || !name) return [];
    const all = [cut(heading, label.length), ...lines.map((line) => cut(line, marginOf(line)))];
    return [[name, indented(trimmed(joinLines(whole, all, separator)), '    ')]];
  });
}
