const simplify = (word: string): string => word.toLowerCase().replace(/[\s$_-]/g, '');

/** Whether two words differ only in case and punctuation, as `inputSchema` and `input_schema` do. */
export function isSameWord(first: string, second: string): boolean {
  return simplify(first) === simplify(second);
}

/** The candidate that a word is most likely a misspelling of, if there is one. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = simplify(word);
  const all = [...candidates].map((candidate) => ({ candidate, simple: simplify(candidate) }));
  const tolerance = Math.min(2, Math.floor(typed.length / 4));
  for (let edits = 0; edits <= tolerance; edits++) {
    const match = all.find(({ simple }) => isWithin(typed, simple, edits));
    if (match) return match.candidate;
  }
  return undefined;
}

/** An edit adds, drops or changes a letter, or swaps two. */
function isWithin(first: string, second: string, edits: number): boolean {
  if (first === second) return true;
  if (edits === 0 || Math.abs(first.length - second.length) > edits) return false;
  let same = 0;
  while (first[same] === second[same]) same++;
  const rest = (skipFirst: number, skipSecond: number): boolean =>
    isWithin(first.slice(same + skipFirst), second.slice(same + skipSecond), edits - 1);
  const isSwap = first[same] === second[same + 1] && first[same + 1] === second[same];
  return rest(1, 0) || rest(0, 1) || rest(1, 1) || (isSwap && rest(2, 2));
}
