/** An integer that a double could not tell from its neighbours is a `bigint`, so that no copy can round it. */
export type Json = null | boolean | number | bigint | string | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

/** A place in a document. Always an array, because keys may hold dots and slashes. */
export type Path = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isArray(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

export function isNumeric(value: unknown): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint';
}

/** The value of a number as it is written in JSON, YAML, JavaScript or Python. */
export function numberOf(written: string): number | bigint {
  const double = Number(written);
  return Math.abs(double) > Number.MAX_SAFE_INTEGER && /^([-+]?\d+|0[box][\da-f]+)$/i.test(written)
    ? BigInt(written)
    : double;
}

export function isInteger(value: unknown): value is number | bigint {
  return typeof value === 'bigint' || Number.isInteger(value);
}

export function mapScalars(value: Json, change: (scalar: Json) => Json): Json {
  if (isArray(value)) return value.map((item) => mapScalars(item, change));
  if (!isObject(value)) return change(value);
  return Object.fromEntries(entriesOf(value).map(([key, item]) => [key, mapScalars(item, change)]));
}

/** For libraries that know only doubles. A value with no big integer in it is given back as it is. */
export function rounded(value: Json): Json {
  return hasBigInteger(value) ? mapScalars(value, (part) => (typeof part === 'bigint' ? Number(part) : part)) : value;
}

export function hasBigInteger(value: Json | undefined): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'bigint';
  if (isArray(value)) return value.some(hasBigInteger);
  for (const key in value) if (hasBigInteger(value[key])) return true;
  return false;
}

export function asObject(value: unknown): JsonObject | undefined {
  return isObject(value) ? value : undefined;
}

export function asArray(value: unknown): readonly Json[] {
  return isArray(value) ? value : [];
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** The members of an object, or none when the value is anything else. */
export function entriesOf(value: unknown): [string, Json][] {
  return isObject(value) ? (Object.entries(value) as [string, Json][]) : [];
}

/** Follows own members only, so a parameter called `constructor` is found only if it was written. */
export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const key of path) {
    if (isArray(value)) value = value[Number(key)];
    else if (isObject(value) && Object.hasOwn(value, key)) value = value[key];
    else return undefined;
  }
  return value;
}

export function equalJson(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  // 1e20 is a double, and the same number in digits is not.
  if (typeof a !== typeof b) return isInteger(a) && isInteger(b) && BigInt(a) === BigInt(b);
  if (isArray(a)) return isArray(b) && a.length === b.length && a.every((item, index) => equalJson(item, b[index]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => equalJson(a[key], valueAt(b, [key])));
}

/** For our own plain records, whose types do not say that they are JSON. */
export function equalData<Data>(a: Data, b: Data): boolean {
  return equalJson(a as Json, b as Json);
}

/** As much of a path as leads to something. */
export function existingPart(root: Json, path: Path): Path {
  return path.length === 0 || valueAt(root, path) !== undefined ? path : existingPart(root, path.slice(0, -1));
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((key, index) => String(key) === String(path[index]));
}

export function toPointer(path: Path): string {
  let pointer = '';
  for (const key of path) {
    const escaped = typeof key === 'string' && /[~/]/.test(key) ? key.replaceAll('~', '~0').replaceAll('/', '~1') : key;
    pointer += `/${escaped}`;
  }
  return pointer;
}

export function fromPointer(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** For our own plain records on their way out, whose types do not say that they are JSON. */
export function asJson(record: unknown): Json {
  return (record ?? null) as Json;
}
