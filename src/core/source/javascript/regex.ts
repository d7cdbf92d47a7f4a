import type { Pattern } from './values';

/** Escapes and character classes, each of which stands for one character. */
const ATOM = /\\.|\[(?:\\.|[^\\\]])*\]/gs;
const MOST_TRIES = 100_000_000;

/**
 * A pattern from the source, if running it on a text of this length cannot take long. With no repeated group and no
 * back reference, the ways to match are at most the product of the choices that it offers.
 */
export function boundedRegExp(
  { source, flags }: Pattern,
  length: number,
): { regExp: RegExp; tries: number } | undefined {
  const outline = source.replaceAll(ATOM, (atom) => (/^\\[1-9k]/.test(atom) ? '\0' : 'a'));
  if (/\0|\)[*+{]/.test(outline) || /[vy]/.test(flags)) return undefined;
  const count = (choice: RegExp): number => outline.match(choice)?.length ?? 0;
  // A repeat that ends the pattern is never tried again.
  const tries = (length + 1) ** (1 + count(/[*+{](?!$)/g)) * 2 ** count(/\||(?<!\()\?/g) * source.length;
  if (tries > MOST_TRIES) return undefined;
  try {
    return { regExp: new RegExp(source, flags), tries };
  } catch {
    return undefined;
  }
}
