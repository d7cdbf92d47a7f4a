import { asString } from '../document/json';
import { listOf, plural } from '../words';
import { type CaseDraft, type ExpectedCall, expectedCalls } from '../workspace/cases';
import { describeExpectation, matches, mismatchesOf, type PatternTest } from '../workspace/match';
import { describeCall } from './describe';
import { type CheckedCall, type Grade, grade, gradePass, gradeValidity, verdict, wrongArguments } from './grade';
import { isFailure } from './outcome';
import type { Step } from './steps';

/** All that happened in a task. */
export interface Performance {
  readonly steps: readonly Step[];
  /** The calls that count towards `expect`. */
  readonly firstCalls: readonly CheckedCall[];
  readonly calls: readonly CheckedCall[];
  /** The limit, if the model was still going when it reached it. */
  readonly turnLimit?: number;
  /** The calls that no mock answered. */
  readonly unanswered: readonly ExpectedCall[];
  readonly isOffered: (tool: string) => boolean;
}

/**
 * The earliest step that is wrong whatever follows decides. Failing that, a task that did not reach its end is judged
 * by why it did not, since the calls that it lacks might still have come.
 */
export function gradeTask(evalCase: CaseDraft, performance: Performance, test: PatternTest): Grade {
  const { steps, firstCalls, calls, turnLimit, unanswered } = performance;
  const first = evalCase.expect && grade(evalCase.expect, firstCalls, test);
  if (first && isFailure(first.outcome)) return { ...first, step: 1 };
  const misstep = calls.map((call) => gradeCall(evalCase, call, performance)).find(Boolean);
  if (misstep) return misstep;

  const step = steps.length;
  if (turnLimit) return { ...verdict('turn-limit', `It had not finished after ${plural(turnLimit, 'turn')}.`), step };
  if (unanswered.length > 0) {
    const reason = `The case has no mock for ${listOf(unanswered.map(describeCall))}, so the task could not go on.`;
    return { ...verdict('no-mock', reason), step, tools: [...new Set(unanswered.map(({ tool }) => tool))] };
  }
  return gradeSequence(evalCase, performance, test) ?? gradeReply(evalCase, steps, test) ?? gradePass(calls);
}

function gradeCall({ never }: CaseDraft, call: CheckedCall, { isOffered }: Performance): Grade | undefined {
  const { tool, step } = call;
  if (never?.includes(tool)) {
    return { ...verdict('forbidden-call', `${tool} must never be called.`), step, tools: [tool] };
  }
  if (!isOffered(tool)) return { ...verdict('wrong-tool', `It called ${tool}, and there is no such tool.`), step };
  const invalid = gradeValidity([call]);
  return invalid && { ...invalid, step };
}

/** Each expectation takes the earliest call that fits, which leaves the most for those after it. */
function gradeSequence(evalCase: CaseDraft, { calls, steps }: Performance, test: PatternTest): Grade | undefined {
  const taken: CheckedCall[] = [];
  let rest = calls;
  for (const wanted of evalCase.eventually ?? []) {
    const { tool, input = {} } = wanted;
    const fits = (call: CheckedCall): boolean => call.tool === tool && matches(input, call.input, test);
    const found = rest.find(fits);
    if (found) {
      taken.push(found);
      rest = rest.slice(rest.indexOf(found) + 1);
      continue;
    }

    const previous = taken.at(-1)?.tool;
    const early = calls.find((call) => fits(call) && !taken.includes(call));
    if (early) {
      const reason = `${tool} should come after ${previous}, but came before it.`;
      return { ...verdict('missed-call', reason), step: early.step, tools: [tool] };
    }
    const [nearest] = rest
      .filter((call) => call.tool === tool)
      .map(({ step, input: given }) => ({ step, mismatches: mismatchesOf(input, given, test) }))
      .sort((a, b) => a.mismatches.length - b.mismatches.length);
    if (nearest) {
      return { ...wrongArguments(nearest.mismatches.map((mismatch) => ({ tool, ...mismatch }))), step: nearest.step };
    }
    const instead = rest.find((call) => !expectedCalls(evalCase).some((other) => other.tool === call.tool));
    const expected = `Expected ${tool}${previous ? ` after ${previous}` : ''}`;
    return instead
      ? {
          ...verdict('wrong-tool', `${expected}, got ${instead.tool}.`),
          step: instead.step,
          tools: [tool, instead.tool],
        }
      : {
          ...verdict('missed-call', `${expected}, but it never came.`),
          step: rest[0]?.step ?? steps.length,
          tools: [tool],
        };
  }
  return undefined;
}

function gradeReply({ reply }: CaseDraft, steps: readonly Step[], test: PatternTest): Grade | undefined {
  const pieces = steps.at(-1)?.blocks.map(({ content }) => (content.type === 'text' && asString(content.text)) || '');
  if (reply === undefined || matches(reply, pieces?.join('').trim(), test)) return undefined;
  return { ...verdict('wrong-reply', `The final text should be ${describeExpectation(reply)}.`), step: steps.length };
}
