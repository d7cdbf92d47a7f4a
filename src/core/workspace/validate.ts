import * as v from 'valibot';
import { isObject, type Json, type JsonObject, type Path, toPointer } from '../document/json';
import { listOf } from '../words';

export type Schema<T> = v.GenericSchema<unknown, T>;

/** One schema for every field, so a field that is added to a saved type fails the type check until it has one. */
export type Fields<T> = { readonly [Key in keyof Required<T>]: Schema<T[Key]> };

export class InvalidDataError extends Error {
  constructor(
    readonly path: Path,
    problem: string,
  ) {
    super(`${toPointer(path) || 'It'} ${problem}.`);
  }
}

/** Passes the object itself through, with its key order and its exact numbers. */
export const jsonObject: Schema<JsonObject> = v.custom<JsonObject>(isObject, 'should be an object');

export const anyJson = v.optional(v.unknown()) as Schema<Json>;

/** Gives the known fields only, in the order in which they are declared. */
export const objectOf = <T>(fields: Fields<T>): Schema<T> => v.object<v.ObjectEntries>(fields) as Schema<T>;

/** Null counts as absent. */
export const absentOr = <T>(present: Schema<T>): Schema<T | undefined> =>
  v.pipe(
    v.nullish(present),
    v.transform((value) => value ?? undefined),
  );

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

function problemOf({ type, input, expected }: v.GenericIssue): string {
  if (input === undefined) return 'is missing';
  return `should be ${TYPE_NAMES[type] ?? listOf(expected?.match(/[^"()| ]+/g) ?? [], 'or')}`;
}

/** The value with its type and defaults. Throws an `InvalidDataError` for the first fault. */
export function validated<T>(schema: Schema<T>, value: unknown): T {
  const result = v.safeParse(schema, value, { abortEarly: true, message: problemOf });
  if (result.success) return result.output;
  const [{ path = [], message }] = result.issues;
  throw new InvalidDataError(path.map(({ key }) => key) as Path, message);
}

/** Nothing if the value is damaged. */
export function ifValid<T>(schema: Schema<T>, value: unknown): T | undefined {
  const result = v.safeParse(schema, value, { abortEarly: true });
  return result.success ? result.output : undefined;
}
