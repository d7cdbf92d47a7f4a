import { equalJson, type Json, type JsonObject } from '../document/json';
import { printJson } from '../document/print';
import { matches, type PatternTest } from './match';

/** A result that answers a call in place of the real tool. Tools and eval cases both keep lists of them. */
export interface Mock {
  /** The arguments that it is for, written like a case's expected input. Absent answers whatever no other mock does. */
  readonly when?: JsonObject;
  /** Text, or the content blocks of a `tool_result`. */
  readonly content: string | readonly JsonObject[];
  readonly isError: boolean;
}

/**
 * The first mock whose `when` fits the input, or else one that has none. Mocks with the same `when` answer in turn and
 * the last of them stays, which is how a call fails once and then works: `earlier` is the tool's inputs so far.
 */
export function mockFor(
  mocks: readonly Mock[] | undefined,
  input: Json,
  test: PatternTest,
  earlier: readonly Json[] = [],
): Mock | undefined {
  const whenFor = (given: Json): JsonObject | undefined =>
    mocks?.find(({ when }) => when && matches(when, given, test))?.when;
  const when = whenFor(input);
  const inTurn = mocks?.filter((mock) => equalJson(mock.when, when)) ?? [];
  return inTurn[earlier.filter((given) => equalJson(whenFor(given), when)).length] ?? inTurn.at(-1);
}

/** Adds a mock, in place of those for the same arguments. It goes first, so that a looser one does not hide it. */
export function withMock(mocks: readonly Mock[] | undefined, mock: Mock): Mock[] {
  const others = mocks?.filter(({ when }) => !equalJson(when, mock.when)) ?? [];
  return mock.when ? [mock, ...others] : [...others, mock];
}

/** Blocks are shown as their JSON. */
export function resultText({ content }: Pick<Mock, 'content'>): string {
  return typeof content === 'string' ? content : printJson(content);
}
