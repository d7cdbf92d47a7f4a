import { type ReactNode, useMemo } from 'react';
import { confusionOf, type ToolScore, toolScores } from '../../../core/evals/confusion';
import { formatRate } from '../../../core/evals/statistics';
import type { RunSide } from '../../../core/evals/summary';
import { EmptyState } from '../../../ui/notices';
import { EditToolLink } from '../parts';
import { ConfusionMatrix } from './ConfusionMatrix';
import styles from './tools.module.css';

export function ToolsTab({ viewed }: { viewed: RunSide }): ReactNode {
  const confusion = useMemo(() => confusionOf(viewed.summary.cases), [viewed]);
  const scores = useMemo(() => toolScores(confusion), [confusion]);
  if (confusion.size === 0) {
    return <EmptyState title="Nothing graded yet">Results appear here as they arrive.</EmptyState>;
  }
  return (
    <div className={styles.tab}>
      <ConfusionMatrix confusion={confusion} scores={scores} />
      <section aria-label="Precision and recall" className={styles.scores}>
        <h3>Precision and recall</h3>
        <p className="muted-detail">
          Low precision: the tool takes calls that are not its own, so say when not to use it. Low recall: it is passed
          over, so say when to use it.
        </p>
        <div className={styles.scroller}>
          <table className={styles.scoreTable}>
            <thead>
              <tr>
                <th>Tool</th>
                <th>Precision</th>
                <th>Recall</th>
              </tr>
            </thead>
            <tbody>
              {scores.map((score) => (
                <ScoreRow key={score.tool} score={score} viewed={viewed} />
              ))}
            </tbody>
          </table>
        </div>
      </section>
    </div>
  );
}

function ScoreRow({ score, viewed }: { score: ToolScore; viewed: RunSide }): ReactNode {
  const { tool, matched, called, expected, precision, recall } = score;
  return (
    <tr>
      <th scope="row">
        <EditToolLink name={tool} run={viewed.run}>
          <code>{tool}</code>
        </EditToolLink>
      </th>
      <Share rate={precision} detail={called > 0 ? `${matched}/${called}` : 'never called'} />
      <Share rate={recall} detail={expected > 0 ? `${matched}/${expected}` : 'never expected'} />
    </tr>
  );
}

function Share({ rate, detail }: { rate?: number; detail: string }): ReactNode {
  return (
    <td>
      {rate !== undefined && <span className={rate < 1 ? styles.short : undefined}>{formatRate(rate)} </span>}
      <span className="muted-detail">{detail}</span>
    </td>
  );
}
