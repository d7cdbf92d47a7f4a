import { type Proposal, withoutProposal } from '../../core/assist/proposal';
import { printCompact } from '../../core/document/print';
import { openTrials, type RunPlan, type RunRecord } from '../../core/evals/run';
import { isSameCase } from '../../core/evals/same-case';
import { trialRequest } from '../../core/evals/trial';
import { enabledTools } from '../../core/workspace/tools';
import type { Workspace } from '../../core/workspace/workspace';
import type { Runs } from '../evals/runs';

/** One of the two runs that test applied proposals. */
export interface TestRun {
  readonly note: string;
  readonly plan: RunPlan;
  /** What has been paid for already. It is found among the saved runs, so a test outlives its dialog and a reload. */
  readonly record?: RunRecord;
  /** How many tries are still to be sent. */
  readonly open: number;
}

/**
 * Every case with the old descriptions and with the new, since one can also take calls from other tools. The run that
 * showed the failures does not serve as the old one: cases that were picked for failing tend to do better by luck alone.
 */
export function testRunsOf(
  { tools, settings, cases }: Workspace,
  applied: readonly Proposal[],
  repeat: number,
  records: readonly RunRecord[] = [],
): [before: TestRun, after: TestRun] {
  const byTool = new Map(applied.map((proposal) => [proposal.toolId, proposal]));
  const after: RunPlan = { tools: enabledTools({ tools }), settings, cases, models: [settings.model], repeat };
  const oldTools = after.tools.map((tool) => {
    const proposal = byTool.get(tool.id);
    return proposal ? withoutProposal(tool, proposal) : tool;
  });
  function testRun(note: string, plan: RunPlan): TestRun {
    const record = records.find(({ run }) => run.note === note && !run.dryRun && isSamePlan(run, plan));
    return { note, plan, record, open: openTrials(plan, record?.results ?? []).length };
  }
  return [testRun('before a proposal', { ...after, tools: oldTools }), testRun('with a proposal', after)];
}

/** Sends what is open, and goes no further once a run is cut short. */
export async function runTest(runs: Runs, testRuns: readonly TestRun[]): Promise<void> {
  for (const { note, plan, record, open } of testRuns) {
    if (open === 0) continue;
    const hasEnded = await (record ? runs.resume(record.run.id) : runs.start(plan, { note }));
    if (!hasEnded) return;
  }
}

function isSamePlan(a: RunPlan, b: RunPlan): boolean {
  const sentBy = (plan: RunPlan): string =>
    printCompact([
      plan.repeat,
      plan.models.map((model) => ({ ...trialRequest(plan, model, []), max_tokens: null })),
      plan.tools.map(({ mocks = [] }) => mocks.map(({ when = null, content, isError }) => [when, content, isError])),
      plan.cases.map(({ id }) => id),
    ]);
  return (
    sentBy(a) === sentBy(b) &&
    a.cases.every((evalCase, index) => isSameCase(evalCase, a.tools, b.cases[index] ?? evalCase, b.tools))
  );
}
