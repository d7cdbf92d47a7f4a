import type { JsonObject } from '../document/json';
import { fileCase } from '../evals/case-fields';
import { searchesIn } from '../evals/deferred';
import { lastWords } from '../evals/history';
import type { TrialResult } from '../evals/run';
import { stepsOf } from '../evals/steps';
import { type CaseSummary, leadingResult, type RunSide } from '../evals/summary';
import { groupBy } from '../group-by';
import { expectedCalls } from '../workspace/cases';
import { resultText } from '../workspace/mocks';
import { labelOf } from '../workspace/tools';

const MOST_SHOWN = 8;
const LONGEST_RESULT = 400;

/**
 * By tool id, the failed cases that Claude may see: every other one of those that a tool failed. The rest are held back
 * from every tool's request, or one proposal could be written for the cases that are to test another.
 */
export function failuresToShow({ run, summary }: RunSide): Map<string, CaseSummary[]> {
  const failed = summary.cases.filter((each) => each.failed > 0);
  const shown = [...groupBy(failed, (each) => toolsAtFault(each)[0]).values()].flatMap((cases) =>
    cases.filter((_, index) => index % 2 === 0),
  );
  const byName = groupBy(
    shown.flatMap((each) => [...new Set(toolsAtFault(each))].map((name) => ({ name, each }))),
    ({ name }) => name,
  );
  return new Map(
    run.tools.map((tool) => [tool.id, (byName.get(labelOf(tool)) ?? []).slice(0, MOST_SHOWN).map(({ each }) => each)]),
  );
}

/** A task names those of the step that went wrong. */
export function toolsAtFault(summary: CaseSummary): readonly string[] {
  const { tools, calls = [] } = leadingResult(summary) ?? {};
  return tools?.length ? tools : [...expectedCalls(summary.evalCase), ...calls].map(({ tool }) => tool);
}

export function describeFailedCase(summary: CaseSummary): JsonObject {
  const { evalCase } = summary;
  const failure = leadingResult(summary);
  const { expect, eventually, never, reply } = fileCase(evalCase);
  return {
    prompt: evalCase.prompt || lastWords(evalCase.history ?? []),
    expected: expect,
    expected_eventually: eventually,
    forbidden: never,
    expected_reply: reply,
    steps: failure && describeSteps(failure),
    failed_step: failure?.step,
    fault: failure?.reason,
  };
}

/** With the results, since what a tool answered is often why the next call went wrong. */
function describeSteps({ turns, calls }: TrialResult): JsonObject[] {
  return stepsOf(turns).map((step, index) => ({
    step: index + 1,
    searched_for: searchesIn([step]).map(({ text }) => text),
    called: calls.filter((call) => (call.step ?? 1) === index + 1).map(({ tool, input }) => ({ tool, input })),
    results: step.answers.map((answer) => ({
      [answer.isError ? 'error' : 'result']: resultText(answer).slice(0, LONGEST_RESULT),
    })),
  }));
}
