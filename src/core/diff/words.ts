import { diffWordsWithSpace } from 'diff';

export interface WordRun {
  readonly text: string;
  readonly side?: 'removed' | 'added';
}

const MOST_EDITS = 300;
/** Characters kept on each side of a change. */
const CONTEXT = 60;

/** Two texts as one, with long stretches that stayed the same cut short. */
export function wordDiff(before: string, after: string): WordRun[] {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  const runs: WordRun[] = [];
  let [removed, added] = ['', ''];
  function close(): void {
    if (removed) runs.push({ text: removed, side: 'removed' });
    if (added) runs.push({ text: added, side: 'added' });
    [removed, added] = ['', ''];
  }
  for (const [index, part] of parts.entries()) {
    const [isFirst, isLast] = [index === 0, index === parts.length - 1];
    // A lone space between two changed words would chop one rewritten phrase into many.
    const isJoin = part.value === ' ' && !isFirst && !isLast && !part.added && !part.removed;
    if (part.removed || isJoin) removed += part.value;
    if (part.added || isJoin) added += part.value;
    if (part.added || part.removed || isJoin) continue;
    close();
    runs.push({ text: shortened(part.value, isFirst ? 0 : CONTEXT, isLast ? 0 : CONTEXT) });
  }
  close();
  return runs;
}

function shortened(text: string, lead: number, tail: number): string {
  if (text.length <= lead + tail + CONTEXT) return text;
  const [start, end] = [text.slice(0, lead), text.slice(text.length - tail)];
  return `${start.replace(/\S*$/, '')}…${end.replace(/^\S*/, '')}`;
}
