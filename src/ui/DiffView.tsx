import { diffWordsWithSpace, structuredPatch } from 'diff';
import { Fragment, type ReactNode, useMemo } from 'react';
import { classes } from './classes';
import styles from './DiffView.module.css';

interface DiffViewProps {
  label: string;
  before: string;
  after: string;
  /** Says at which line each stretch starts. */
  isFile?: boolean;
  className?: string;
}

const GIVE_UP_AFTER_EDITS = 4000;
const LONGEST_MARKED_RUN = 4;

/** The changed lines of a text, with a little context. */
export function DiffView({ label, before, after, isFile, className }: DiffViewProps): ReactNode {
  const hunks = useMemo(() => hunksOf(before, after), [before, after]);
  return (
    <div role="group" aria-label={label} tabIndex={0} className={classes(styles.diff, className)}>
      {hunks.length === 0 && <div className={styles.gap}>No difference</div>}
      {hunks.map(({ lines, oldStart }, hunk) => (
        <Fragment key={hunk}>
          {(hunk > 0 || isFile) && <div className={styles.gap}>{isFile ? `Line ${oldStart}` : '⋯'}</div>}
          {lines.map((line, index) => (
            <div key={index} className={styles.line} data-sign={line[0]}>
              <span className={styles.sign}>{line[0]}</span>
              <span>{marked(line, counterpartOf(lines, index))}</span>
            </div>
          ))}
        </Fragment>
      ))}
    </div>
  );
}

function hunksOf(before: string, after: string): { lines: string[]; oldStart: number }[] {
  const options = { context: 3, maxEditLength: GIVE_UP_AFTER_EDITS };
  // Every line needs an end, which a file has already.
  const end = [before, after].every((text) => text === '' || text.endsWith('\n')) ? '' : '\n';
  const patch = structuredPatch('', '', before + end, after + end, '', '', options);
  if (patch) return patch.hunks;
  const signed = (sign: string, text: string): string[] => text.split('\n').map((line) => sign + line);
  return [{ lines: [...signed('-', before), ...signed('+', after)], oldStart: 1 }];
}

/** The line that this one replaces or is replaced by, when a run of lines gives way to as many. */
function counterpartOf(lines: readonly string[], index: number): string | undefined {
  const runFrom = (start: number, sign: string): number => {
    let end = start;
    while (lines[end]?.[0] === sign && end - start <= LONGEST_MARKED_RUN) end++;
    return end - start;
  };
  let start = index;
  while (lines[start - 1]?.[0] !== ' ' && start > 0 && index - start <= 2 * LONGEST_MARKED_RUN) start--;
  const removed = runFrom(start, '-');
  if (lines[index]?.[0] === ' ' || removed > LONGEST_MARKED_RUN || removed !== runFrom(start + removed, '+')) {
    return undefined;
  }
  return lines[index < start + removed ? index + removed : index - removed];
}

/** A description is one long line, so the words that changed are marked within it. */
function marked(line: string, counterpart: string | undefined): ReactNode {
  const text = line.slice(1);
  const parts = counterpart && diffWordsWithSpace(counterpart.slice(1), text, { maxEditLength: 300 });
  if (!parts) return text;
  const own = parts.filter(({ removed }) => !removed);
  return own.map(({ added, value }, index) => {
    // A space between two changed words is marked too, or a new sentence would look like confetti.
    const isBetween = value.trim() === '' && own[index - 1]?.added && own[index + 1]?.added;
    return added || isBetween ? <mark key={index}>{value}</mark> : value;
  });
}
