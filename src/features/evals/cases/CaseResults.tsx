import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { describeExpected } from '../../../core/evals/describe';
import { type ArgumentDifference, alignTools } from '../../../core/evals/grade';
import { isFailure, OUTCOME_LABELS } from '../../../core/evals/outcome';
import { tokensOf } from '../../../core/evals/report';
import { keptTurns, type TrialResult } from '../../../core/evals/run';
import type { CaseSummary, RunSide } from '../../../core/evals/summary';
import { stopReasonOf } from '../../../core/run/reply';
import { describePath } from '../../../core/schema/describe';
import { formatCount } from '../../../core/words';
import { describeMismatch } from '../../../core/workspace/match';
import { Badge } from '../../../ui/Badge';
import { Select } from '../../../ui/controls';
import { Notice } from '../../../ui/notices';
import { ReplyView, UserBubble } from '../../../widgets/transcript/ReplyView';
import { EditToolLink, OutcomeBadge, runName } from '../parts';
import styles from './detail.module.css';

interface CaseResultsProps {
  summary: CaseSummary;
  viewed: RunSide;
  isEdited: boolean;
}

export function CaseResults({ summary, viewed: { run }, isEdited }: CaseResultsProps): ReactNode {
  const { evalCase, results } = summary;
  const [pickedTry, setPickedTry] = useState<number>();
  const result =
    results.find(({ repeat }) => repeat === pickedTry) ?? results.find(({ outcome }) => outcome === summary.outcome);
  if (!result) return null;

  const { matched, missed, unwanted } = alignTools(evalCase.expect, result.calls);
  const toolsAtFault = missed.length + unwanted.length > 0 ? [...missed, ...unwanted] : matched;
  return (
    <section aria-label="Result" className={styles.results}>
      <div className={styles.verdict}>
        <h3>{runName(run)}</h3>
        <OutcomeBadge outcome={result.outcome} />
        {run.dryRun && <Badge tone="warning">Not Claude</Badge>}
        {results.length > 1 && (
          <Select aria-label="Try shown" value={result.repeat} onValue={(value) => setPickedTry(Number(value))}>
            {results.map(({ repeat, outcome }) => (
              <option key={repeat} value={repeat}>
                Try {repeat}: {OUTCOME_LABELS[outcome]}
              </option>
            ))}
          </Select>
        )}
      </div>
      {isEdited && (
        <Notice>The case was edited after this run. It then expected {describeExpected(evalCase.expect)}.</Notice>
      )}
      {result.differences.length > 0 ? (
        <Differences differences={result.differences} />
      ) : (
        result.reason && <p>{result.reason}</p>
      )}
      {isFailure(result.outcome) && (
        <div className={styles.links}>
          {[...new Set(toolsAtFault)].map((name) => (
            <EditToolLink key={name} name={name} run={run}>
              <Pencil aria-hidden /> Edit {name}
            </EditToolLink>
          ))}
        </div>
      )}
      <Transcript prompt={evalCase.prompt} result={result} />
    </section>
  );
}

function Differences({ differences }: { differences: readonly ArgumentDifference[] }): ReactNode {
  const rows = differences.map((difference) => ({ ...difference, ...describeMismatch(difference) }));
  return (
    <table aria-label="Arguments that differ" className={styles.differences}>
      <thead>
        <tr>
          <th>Argument</th>
          <th>Expected</th>
          <th>Got</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ tool, path, expected, actual }, index) => (
          <tr key={index}>
            <th scope="row" title={tool}>
              {describePath(path) || 'the input'}
            </th>
            <td data-tone="ok">{expected}</td>
            <td data-tone="error">{actual}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Transcript({ prompt, result }: { prompt: string; result: TrialResult }): ReactNode {
  const last = result.turns.at(-1);
  if (!last) return null;
  const { input_tokens, output_tokens } = tokensOf(result);
  return (
    <div role="group" aria-label="Transcript" className={styles.stack}>
      <UserBubble>{prompt}</UserBubble>
      {keptTurns(result.turns).map(({ reply }, index) => (
        <ReplyView key={index} reply={reply} />
      ))}
      <p className={styles.muted}>
        stop: {stopReasonOf(last.reply) ?? 'none'} · {formatCount(input_tokens)} in / {formatCount(output_tokens)} out
      </p>
    </div>
  );
}
