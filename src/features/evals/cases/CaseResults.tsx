import { Pencil, Plus, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { searchesIn } from '../../../core/evals/deferred';
import { describeExpected } from '../../../core/evals/describe';
import { effortOf, effortRows, tokensOf } from '../../../core/evals/effort';
import type { ArgumentDifference } from '../../../core/evals/grade';
import { isFailure, OUTCOME_LABELS } from '../../../core/evals/outcome';
import type { EvalRun, TrialResult } from '../../../core/evals/run';
import { runName } from '../../../core/evals/run-names';
import { stepsOf } from '../../../core/evals/steps';
import { type CaseSummary, leadingResult, type RunSide } from '../../../core/evals/summary';
import { stopReasonOf } from '../../../core/run/reply';
import { describePath } from '../../../core/schema/describe';
import { formatCount } from '../../../core/words';
import { type EvalCase, expectedCalls, isTask } from '../../../core/workspace/cases';
import { describeMismatch } from '../../../core/workspace/match';
import { useCaseActions } from '../../../store/evals/cases';
import { useActions } from '../../../store/hooks';
import { Badge } from '../../../ui/Badge';
import { LinkButton } from '../../../ui/Button';
import { Select } from '../../../ui/controls';
import { Notice } from '../../../ui/notices';
import { ReplyView, UserBubble } from '../../../widgets/transcript/ReplyView';
import { EditToolLink, Figures, OutcomeBadge } from '../parts';
import styles from './detail.module.css';
import type { CaseRow } from './rows';
import { Steps } from './Steps';

interface CaseResultsProps {
  summary: CaseSummary;
  viewed: RunSide;
  /** The case as it is now. */
  current: EvalCase;
  since: CaseRow['since'];
}

export function CaseResults({ summary, viewed: { run }, current, since }: CaseResultsProps): ReactNode {
  const { evalCase, results } = summary;
  const [pickedTry, setPickedTry] = useState<number>();
  const result = results.find(({ repeat }) => repeat === pickedTry) ?? leadingResult(summary);
  if (!result) return null;

  const expected = describeExpected(evalCase);
  const effort = isTask(evalCase) && effortOf([{ evalCase, results: [result] }]);
  const fault = (
    <Fault evalCase={evalCase} result={result} run={run} current={since === 'deleted' ? undefined : current} />
  );
  return (
    <section aria-label="Result" className={styles.results}>
      <div className={styles.verdict}>
        <h3>{runName(run)}</h3>
        <OutcomeBadge outcome={result.outcome} />
        {run.dryRun && <Badge tone="warning">Not Claude</Badge>}
        {results.length > 1 && (
          <Select
            aria-label="Try shown"
            value={result.repeat}
            onValue={(value) => setPickedTry(Number(value))}
            options={results.map(({ repeat, outcome }) => [repeat, `Try ${repeat}: ${OUTCOME_LABELS[outcome]}`])}
          />
        )}
      </div>
      {since === 'edited' && (
        <Notice>
          The case was edited after this run.
          {expected !== describeExpected(current) && ` It then expected ${expected}.`}
        </Notice>
      )}
      {effort && <Figures label="What the task took" rows={effortRows(effort, run.dryRun)} />}
      {!result.step && fault}
      {isTask(evalCase) ? (
        <Steps key={`${run.id} ${result.model} ${result.repeat}`} evalCase={evalCase} result={result}>
          {fault}
        </Steps>
      ) : (
        <Transcript prompt={evalCase.prompt} result={result} />
      )}
    </section>
  );
}

interface FaultProps {
  evalCase: EvalCase;
  result: TrialResult;
  run: EvalRun;
  current?: EvalCase;
}

/** What went wrong, and the way to mend it. */
function Fault({ evalCase, result, run, current }: FaultProps): ReactNode {
  const { editCase } = useCaseActions();
  const { openDialog } = useActions();
  const { outcome, reason, differences, calls, deferred = [] } = result;
  const involved = result.tools ?? [...expectedCalls(evalCase), ...calls].map(({ tool }) => tool);
  return (
    <>
      {differences.length > 0 ? <Differences differences={differences} /> : reason && <p>{reason}</p>}
      <div className={styles.links}>
        {isFailure(outcome) &&
          [...new Set(involved)].map((name) => (
            <EditToolLink key={name} name={name} run={run}>
              <Pencil aria-hidden /> Edit {name}
            </EditToolLink>
          ))}
        {deferred
          .filter(({ cause }) => cause === 'not-found')
          .map(({ tool }) => (
            <LinkButton
              key={tool}
              icon={Search}
              onClick={() =>
                openDialog({ kind: 'tool-search', toolName: tool, search: searchesIn(stepsOf(result.turns)).at(-1) })
              }
            >
              Try the search for {tool}
            </LinkButton>
          ))}
        {outcome === 'no-mock' &&
          current &&
          result.tools?.map((tool) => (
            <LinkButton
              key={tool}
              icon={Plus}
              disabledBecause={
                current.mocks?.some((mock) => mock.tool === tool && !mock.when) && 'It has one now, above.'
              }
              onClick={() =>
                editCase(current.id, { mocks: [...(current.mocks ?? []), { tool, content: '', isError: false }] })
              }
            >
              Add a mock for {tool}
            </LinkButton>
          ))}
      </div>
    </>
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
  const replies = stepsOf(result.turns).flatMap((step) => step.replies);
  const last = replies.at(-1);
  if (!last) return null;
  const { input_tokens, output_tokens } = tokensOf(result);
  return (
    <div role="group" aria-label="Transcript" className={styles.stack}>
      {prompt && <UserBubble>{prompt}</UserBubble>}
      {replies.map((reply, index) => (
        <ReplyView key={index} reply={reply} />
      ))}
      <p className="muted-detail">
        stop: {stopReasonOf(last) ?? 'none'} · {formatCount(input_tokens)} in / {formatCount(output_tokens)} out
      </p>
    </div>
  );
}
