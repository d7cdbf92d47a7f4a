import type { Path } from '../document/json';
import { keyOfSpan } from './edits';
import type { WrittenText } from './language';
import { languageOf } from './languages';
import type { Files } from './project';
import { hasQuotedStrings, quotedStrings } from './quoted';
import { stringOf, type Text } from './traced';

/** Finds where a tool's text is written. More than one answer means that they cannot be told apart. */
export type Search = (value: string, tool: string, path: Path) => readonly Text[];

/** Shorter strings turn up inside a text by chance. */
const SHORTEST_PART = 24;

/** Indexes the strings of the files that could hold any of `values`. */
export async function openSearch(files: Files, paths: readonly string[], values: readonly string[]): Promise<Search> {
  const words = new Set(values.flatMap(longestWords));
  const mayHold = (path: string): boolean =>
    words.has('') || (files.read(path)?.match(/[A-Za-z]+/g) ?? []).some((word) => words.has(word));
  const candidates = paths.filter((path) => (languageOf(path) ?? hasQuotedStrings(path)) && mayHold(path));
  const byValue = new Map<string, WrittenText[]>();
  for (const written of (await Promise.all(candidates.map((path) => stringsOf(files, path)))).flat()) {
    const value = stringOf(written.text);
    const same = byValue.get(value) ?? [];
    byValue.set(value, same);
    if (!same.some(({ text }) => keyOfSpan(text.span) === keyOfSpan(written.text.span))) same.push(written);
  }

  /** The strings that make up most of a text, with the rest of it as pieces that cannot be edited. */
  function partsOf(value: string): WrittenText[] {
    const least = Math.max(SHORTEST_PART, value.length / 2);
    const [part] = [...byValue.keys()]
      .filter((each) => each.length >= least && value.includes(each))
      .sort((a, b) => b.length - a.length);
    if (part === undefined) return [];
    const at = value.indexOf(part);
    return (byValue.get(part) ?? []).map(({ text, context }) => ({
      context,
      text: {
        ...text,
        pieces: [{ value: value.slice(0, at) }, ...text.pieces, { value: value.slice(at + part.length) }],
      },
    }));
  }

  return (value, tool, path) => {
    const names = path.filter((_, index) => path[index - 1] === 'properties').map(String);
    let found = byValue.get(value) ?? partsOf(value);
    const tests: ((written: WrittenText) => boolean)[] = [
      // A saved catalogue beside the code repeats every text, and is not where it comes from.
      ({ text }) => !/\.(json|ya?ml|toml)$/.test(text.span.file),
      ...[...names.toReversed(), tool].map(
        (name) => (each: WrittenText) => each.context.map(plain).includes(plain(name)),
      ),
    ];
    for (const test of tests) if (found.some(test)) found = found.filter(test);
    return found.map(({ text }) => text);
  };
}

export async function stringsOf(files: Files, path: string): Promise<readonly WrittenText[]> {
  const reader = await languageOf(path)?.load();
  return reader ? reader.strings(files, path) : quotedStrings(path, files.read(path) ?? '');
}

/** Words that the source must hold as they are. One that follows a line break may be glued to its `\n`. */
function longestWords(value: string): string[] {
  const words = value.match(/(?<=^| )[A-Za-z]+/g) ?? [''];
  return words.sort((a, b) => b.length - a.length).slice(0, 3);
}

function plain(name: string): string {
  return name.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, '');
}
