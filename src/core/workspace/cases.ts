import type { Json, JsonObject } from '../document/json';
import type { Mock } from './mocks';

export interface ExpectedCall {
  readonly tool: string;
  /** The arguments that matter, as values or as the matchers of `match.ts`. Others may be anything. */
  readonly input?: JsonObject;
}

export interface CaseMock extends Mock {
  readonly tool: string;
}

export interface EvalCase {
  readonly id: string;
  readonly name?: string;
  /** Earlier messages, in the API's shape. */
  readonly history?: readonly JsonObject[];
  /** May be empty when the history ends on a user's turn. */
  readonly prompt: string;
  /** The calls of the first reply, in any order. Empty means that no tool should be called. */
  readonly expect?: readonly ExpectedCall[];
  /** Calls that must be made in this order somewhere in the task. Others may come between. */
  readonly eventually?: readonly ExpectedCall[];
  readonly never?: readonly string[];
  /** What the final text must match. */
  readonly reply?: Json;
  readonly maxTurns?: number;
  /** They answer before the tools' own. */
  readonly mocks?: readonly CaseMock[];
  readonly modelWritten?: boolean;
}

/** A case that is not in a workspace yet. */
export type CaseDraft = Omit<EvalCase, 'id'>;

/** A task runs on until the model stops. Any other case ends with the first reply. */
export function isTask({ eventually, never, reply }: CaseDraft): boolean {
  return eventually !== undefined || never !== undefined || reply !== undefined;
}

export function expectedCalls({ expect = [], eventually = [] }: CaseDraft): ExpectedCall[] {
  return [...expect, ...eventually];
}
