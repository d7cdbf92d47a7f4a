import { describeEstimate, estimateRun } from '../../core/evals/cost';
import { type RunPlan, type TrialResult, trialCount } from '../../core/evals/run';
import { describeTally, tally } from '../../core/evals/summary';
import { formatCount } from '../../core/words';

export interface Progress {
  readonly add: (result: TrialResult) => void;
  readonly note: (text: string) => void;
  readonly clear: () => void;
}

/** One line on standard error that rewrites itself. A pipe or a log gets nothing. */
export function showProgress(plan: RunPlan, total: number, label = '', stream = process.stderr): Progress {
  if (!stream.isTTY) return { add() {}, note() {}, clear() {} };
  stream.write(`${label}Sending ${describeEstimate(estimateRun(plan, total / trialCount(plan)))}\n`);
  const results: TrialResult[] = [];

  function clear(): void {
    stream.cursorTo(0);
    stream.clearLine(0);
  }

  function note(text: string): void {
    const line = `${formatCount(results.length)}/${formatCount(total)}  ${describeTally(tally(results))}  ${text}`;
    clear();
    // A line that wraps could not be rewritten.
    stream.write(line.trimEnd().slice(0, (stream.columns || 80) - 1));
  }

  note('');
  return {
    clear,
    note,
    add(result) {
      results.push(result);
      note('');
    },
  };
}
