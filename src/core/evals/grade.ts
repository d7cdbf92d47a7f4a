import type { Json } from '../document/json';
import type { InputCheck } from '../schema/check-input';
import { describePath } from '../schema/describe';
import { listOf } from '../words';
import type { ExpectedCall } from '../workspace/cases';
import { describeMismatch, type Mismatch, mismatchesOf, type PatternTest } from '../workspace/match';
import { pairUp } from '../workspace/pairing';
import type { DeferredMiss } from './deferred';
import { countedTools } from './describe';
import type { Outcome } from './outcome';

export interface Call {
  readonly tool: string;
  readonly input: Json;
  /** Which reply made it, from 1. */
  readonly step?: number;
  /** It was answered with an error. */
  readonly isError?: boolean;
}

export interface CheckedCall extends Call {
  readonly check: InputCheck;
}

export interface ArgumentDifference extends Mismatch {
  readonly tool: string;
}

export interface Grade {
  readonly outcome: Outcome;
  /** Why, in a sentence. Empty for a pass. */
  readonly reason: string;
  readonly differences: readonly ArgumentDifference[];
  /** Where a task went wrong, from 1. */
  readonly step?: number;
  /** The tools whose definitions may be to blame, or that lacked a mock. */
  readonly tools?: readonly string[];
  readonly deferred?: readonly DeferredMiss[];
}

/** The first fault decides, in this order: which tools were called, whether the inputs are valid, their values. */
export function grade(expected: readonly ExpectedCall[], calls: readonly CheckedCall[], test: PatternTest): Grade {
  return (
    gradeChoice(expected, calls) ?? gradeValidity(calls) ?? gradeArguments(expected, calls, test) ?? gradePass(calls)
  );
}

export function couldNotRun(reason: string): Grade {
  return verdict('could-not-run', reason);
}

/** Tool names, once for each call: those both expected and called, those only expected, and those only called. */
export function alignTools(
  expected: readonly ExpectedCall[],
  calls: readonly Pick<Call, 'tool'>[],
): { matched: string[]; missed: string[]; unwanted: string[] } {
  const matched: string[] = [];
  const missed: string[] = [];
  const unwanted = calls.map((call) => call.tool);
  for (const { tool } of expected) {
    const index = unwanted.indexOf(tool);
    if (index === -1) missed.push(tool);
    else matched.push(...unwanted.splice(index, 1));
  }
  return { matched, missed, unwanted };
}

function gradeChoice(expected: readonly ExpectedCall[], calls: readonly Call[]): Grade | undefined {
  const { missed, unwanted } = alignTools(expected, calls);
  if (missed.length === 0 && unwanted.length === 0) return undefined;
  const reason = `Expected ${describeCalls(expected)}, got ${describeCalls(calls)}.`;
  const tools = [...new Set([...missed, ...unwanted])];
  if (missed.length === 0) return { ...verdict('unwanted-call', reason), tools };
  return { ...verdict(unwanted.length === 0 ? 'missed-call' : 'wrong-tool', reason), tools };
}

/** To JSON Schema a `format` is only a label, but a tool that asks for a date cannot use "next Tuesday". */
export function gradeValidity(calls: readonly CheckedCall[]): Grade | undefined {
  const faults = calls.flatMap(({ tool, check }) => {
    if (check.status === 'could-not-check') return [];
    const violations = check.status === 'invalid' ? check.violations : check.formatMisses;
    return violations?.map(({ message }) => ({ tool, message })) ?? [];
  });
  if (faults.length === 0) return undefined;
  const reason = faults.map(({ tool, message }) => `${tool}: ${message}`).join(' ');
  return { ...verdict('invalid-input', reason), tools: [...new Set(faults.map(({ tool }) => tool))] };
}

function gradeArguments(
  expected: readonly ExpectedCall[],
  calls: readonly Call[],
  test: PatternTest,
): Grade | undefined {
  const differences = [...new Set(expected.map((call) => call.tool))].flatMap((tool) => {
    const inputs = calls.filter((call) => call.tool === tool).map((call) => call.input);
    const table = expected
      .filter((call) => call.tool === tool)
      .map((call) => inputs.map((input) => mismatchesOf(call.input ?? {}, input, test)));
    const columns = pairUp(table.map((row) => row.map((mismatches) => mismatches.length)));
    return columns.flatMap((column, row) => table[row]?.[column] ?? []).map((mismatch) => ({ tool, ...mismatch }));
  });
  return differences.length > 0 ? wrongArguments(differences) : undefined;
}

export function wrongArguments(differences: readonly ArgumentDifference[]): Grade {
  const tools = [...new Set(differences.map(({ tool }) => tool))];
  return { outcome: 'wrong-arguments', reason: differences.map(describeDifference).join(' '), differences, tools };
}

/** An input that could not be checked might be invalid, so it earns no pass. */
export function gradePass(calls: readonly CheckedCall[]): Grade {
  for (const { tool, check } of calls) {
    if (check.status === 'could-not-check') return couldNotRun(`Could not check the input of ${tool}. ${check.reason}`);
  }
  return verdict('pass', '');
}

export function verdict(outcome: Outcome, reason: string): Grade {
  return { outcome, reason, differences: [] };
}

function describeDifference(difference: ArgumentDifference): string {
  const { expected, actual } = describeMismatch(difference);
  return `${difference.tool}: ${describePath(difference.path) || 'the input'} should be ${expected}, but was ${actual}.`;
}

function describeCalls(calls: readonly { readonly tool: string }[]): string {
  return listOf(countedTools(calls)) || 'no call';
}
