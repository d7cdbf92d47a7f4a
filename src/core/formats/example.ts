import { legalToolName } from '../claude/names';
import { isArray, isObject, type Json, type JsonObject } from '../document/json';
import { noteSpelling, spellingOf, writtenEntries } from '../document/spelling';
import type { JsonType } from '../schema/walk';
import { ImportError } from './import-error';
import { readingOf } from './reading';
import type { DocumentFormat } from './types';

const FORMATS: readonly [string, RegExp][] = [
  ['date', /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/],
  ['date-time', /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/],
  ['uuid', /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i],
  ['email', /^[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+$/],
  ['uri', /^https?:\/\/[!-~]+$/],
];

interface Sample {
  readonly value: Json;
  readonly type: JsonType;
}

/** One tool whose schema fits the sample arguments: an object, or a list of objects from several calls. */
export const example: DocumentFormat = {
  id: 'example',
  label: 'Example arguments',
  isChosenOnly: true,
  read({ value, path }, { toolName }) {
    const calls = isArray(value) ? value : [value];
    if (calls.length === 0 || !calls.every(isObject)) {
      throw new ImportError(
        'An example is an object of arguments, such as {"city": "Oslo"}, or a list of such objects.',
      );
    }
    const definition = { name: legalToolName(toolName), description: '', input_schema: objectSchema(calls) };
    const message =
      'The schema is inferred. A parameter is required when every example has it; check that, and add descriptions.';
    return readingOf([{ definition, origin: { path, fields: {} } }], [{ message, path, isOmission: false }]);
  },
};

function schemaFor(samples: readonly Sample[]): JsonObject {
  const types = new Set(samples.map((sample) => sample.type));
  if (types.has('number')) types.delete('integer');
  const isNullable = types.delete('null');
  // Null alone shows only that a value may be missing, and nothing of its type.
  if (types.size === 0) return {};

  const values = samples.map((sample) => sample.value);
  const names = isNullable ? [...types, 'null'] : [...types];
  return {
    ...(types.has('object') && objectSchema(values.filter(isObject))),
    type: names.length === 1 ? names[0] : names,
    ...(types.has('array') && { items: schemaFor(values.filter(isArray).flatMap(itemSamples)) }),
    ...(types.has('string') && formatOf(values.filter((value) => typeof value === 'string'))),
  };
}

function objectSchema(objects: readonly JsonObject[]): JsonObject {
  const samplesByKey = new Map<string, Sample[]>();
  for (const object of objects) {
    for (const [key, value] of writtenEntries(object)) {
      const samples = samplesByKey.get(key) ?? [];
      samples.push(sampleOf(object, key, value));
      samplesByKey.set(key, samples);
    }
  }
  const properties = Object.fromEntries(Array.from(samplesByKey, ([key, samples]) => [key, schemaFor(samples)]));
  noteSpelling(properties).keyOrder = [...samplesByKey.keys()];
  const required = [...samplesByKey].filter(([, samples]) => samples.length === objects.length).map(([key]) => key);
  return { type: 'object', properties, ...(required.length > 0 && { required }) };
}

function itemSamples(list: readonly Json[]): Sample[] {
  return list.map((item, index) => sampleOf(list, index, item));
}

function sampleOf(container: object, key: string | number, value: Json): Sample {
  if (value === null) return { value, type: 'null' };
  if (isArray(value)) return { value, type: 'array' };
  if (typeof value === 'bigint') return { value, type: 'integer' };
  // Whoever writes 12.0 means a number that happens to be whole.
  const isInteger = Number.isInteger(value) && !spellingOf(container)?.numbers?.get(key)?.includes('.');
  return { value, type: isInteger ? 'integer' : (typeof value as JsonType) };
}

function formatOf(texts: readonly string[]): JsonObject | undefined {
  const match = FORMATS.find(([, pattern]) => texts.every((text) => pattern.test(text)));
  return match && { format: match[0] };
}
