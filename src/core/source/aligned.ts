import type { Piece, Text } from './traced';

/**
 * A text with its computed parts filled in from `value`, which is what the running code made of it. Undefined unless
 * the known words stand in `value`, in their order and in one way only.
 */
export function aligned(text: Text, value: string): Text | undefined {
  const runs: Piece[][] = [[]];
  const holes: Piece[] = [];
  for (const piece of text.pieces) {
    // A doubt with no stand-in says that the words beside it are a guess, which must then be right as it is.
    if (!piece.doubt || piece.value === '') runs.at(-1)?.push(piece);
    else if (holes.length === 0 || runs.at(-1)?.some((each) => each.value !== '')) {
      holes.push(piece);
      runs.push([]);
    } else runs.at(-1)?.splice(0);
  }
  const words = runs.map((run) => run.map((piece) => piece.value).join(''));
  const starts = earliestStarts(words, value);
  if (!starts || words.join('') === '' || !areLatest(starts, words, value)) return undefined;
  const pieces = runs.flatMap((run, index) => {
    const hole = holes[index];
    const end = (starts[index] ?? 0) + (words[index]?.length ?? 0);
    return hole ? [...run, { doubt: hole.doubt, value: value.slice(end, starts[index + 1]) }] : run;
  });
  return { ...text, pieces };
}

/** The first words open the value and the last close it. */
function earliestStarts(words: readonly string[], value: string): number[] | undefined {
  const starts: number[] = [];
  let from = 0;
  for (const [index, each] of words.entries()) {
    const start = index === words.length - 1 ? value.length - each.length : value.indexOf(each, from);
    if (start < from || (index === 0 && start > 0) || !value.startsWith(each, start)) return undefined;
    starts.push(start);
    from = start + each.length;
  }
  return starts;
}

function areLatest(starts: readonly number[], words: readonly string[], value: string): boolean {
  return words
    .slice(1, -1)
    .every((each, index) => value.lastIndexOf(each, (starts[index + 2] ?? 0) - each.length) === starts[index + 1]);
}
