import { type ReactNode, useState } from 'react';
import {
  type Choice,
  type Confusion,
  type ConfusionCell,
  cellsOf,
  type ToolScore,
} from '../../../core/evals/confusion';
import { formatCount, plural } from '../../../core/words';
import { useSetScreen } from '../../../store/evals/screen';
import { ClippedName, startsAlike } from '../../../ui/ClippedName';
import { EmptyState } from '../../../ui/notices';
import { Segmented } from '../../../ui/Segmented';
import styles from './tools.module.css';

/** Up to this many tools, the whole matrix reads at a glance. */
const FEW_TOOLS = 12;
/** Beyond this the table would be slow to draw, and the tools with the most mistakes come first anyway. */
const MOST_TOOLS = 120;

const EXTENTS = [
  { value: 'mix-ups', label: 'Mix-ups only' },
  { value: 'all', label: 'All tools' },
] as const;

export function ConfusionMatrix({
  confusion,
  scores,
}: {
  confusion: Confusion;
  scores: readonly ToolScore[];
}): ReactNode {
  const [picked, setPicked] = useState<(typeof EXTENTS)[number]['value']>();
  const extent = picked ?? (scores.length > FEW_TOOLS ? 'mix-ups' : 'all');
  const mixUps = cellsOf(confusion).filter(({ expected, called }) => expected !== called);
  const involved = new Set(mixUps.flatMap(({ expected, called }) => [expected, called]));
  const tools = scores.map(({ tool }) => tool).filter((tool) => extent === 'all' || involved.has(tool));
  const choices: Choice[] = [null, ...tools.slice(0, MOST_TOOLS)];
  const heading = (choice: Choice): ReactNode => {
    const others = choices.filter((other) => other !== choice).map(nameOf);
    return <ClippedName name={nameOf(choice)} keepsEnd={startsAlike(nameOf(choice), others)} />;
  };

  return (
    <section aria-label="Confusion matrix" className={styles.confusion}>
      <div className={styles.title}>
        <h3>Confusion matrix</h3>
        <Segmented label="Tools in the matrix" value={extent} options={EXTENTS} onValue={setPicked} />
      </div>
      <p className="muted-detail">
        A number off the diagonal is a mix-up. Choose one to see its cases.
        {tools.length > MOST_TOOLS && ` These are the ${MOST_TOOLS} tools with the most mistakes.`}
      </p>
      {extent === 'mix-ups' && mixUps.length === 0 ? (
        <EmptyState title="No mix-ups">Every call went to the tool that was expected.</EmptyState>
      ) : (
        <div className={styles.scroller}>
          <table className={styles.matrix}>
            <thead>
              <tr>
                <td className={styles.corner}>
                  <span>Called →</span>
                  <span>Expected ↓</span>
                </td>
                {choices.map((called) => (
                  <th key={keyOf(called)} scope="col" title={nameOf(called)}>
                    {heading(called)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {choices.map((expected) => (
                <tr key={keyOf(expected)}>
                  <th scope="row" title={nameOf(expected)}>
                    {heading(expected)}
                  </th>
                  {choices.map((called) => {
                    const cell = confusion.get(expected)?.get(called);
                    return (
                      <td key={keyOf(called)} className={expected === called ? styles.diagonal : undefined}>
                        {cell && <Count cell={cell} />}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}

function Count({ cell: { expected, called, count, caseIds } }: { cell: ConfusionCell }): ReactNode {
  const setScreen = useSetScreen();
  const label = `expected ${nameOf(expected)}, got ${nameOf(called)}`;
  const spoken = `${plural(count, 'time')}: ${label}`;
  const [openCaseId] = caseIds;
  return (
    <button
      type="button"
      data-tone={expected === called ? 'ok' : 'error'}
      aria-label={spoken}
      title={spoken}
      onClick={() => setScreen({ tab: 'cases', filter: { label, caseIds }, openCaseId })}
    >
      {formatCount(count)}
    </button>
  );
}

function nameOf(choice: Choice): string {
  return choice ?? 'no call';
}

function keyOf(choice: Choice): string {
  return JSON.stringify(choice);
}
