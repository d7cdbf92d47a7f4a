import { asArray, asObject, entriesOf, equalJson, type Json, valueAt } from '../../../document/json';
import { JAVASCRIPT } from '../../../document/notation';
import { printJson } from '../../../document/print';
import type { Writer } from '../../traced';
import type { Schema } from '../values';

const LIMITS = new Map(
  Object.entries({
    minimum: 'min',
    maximum: 'max',
    minLength: 'min',
    maxLength: 'max',
    minItems: 'min',
    maxItems: 'max',
    default: 'default',
    description: 'describe',
  }),
);
const TYPES = new Map(
  Object.entries({
    string: 'string()',
    number: 'number()',
    integer: 'number().int()',
    boolean: 'boolean()',
    null: 'null()',
  }),
);

const ADDED_BY_ZOD = 'Zod adds this by itself, so no code removes it. The edit reaches only exports.';

function isAddedByZod(keyword: unknown, value: Json | undefined): boolean {
  if (keyword === 'propertyNames') return equalJson(value, { type: 'string' });
  return keyword === '$schema' || (typeof value === 'number' && Math.abs(value) === Number.MAX_SAFE_INTEGER);
}

/** Adds or removes a schema's `.describe()`. Any other change alters what the code accepts, and is left to its author. */
export function zodWriter(schema: Schema, json: Json, text: string): Writer {
  const { file, start, end } = schema.span;
  return ({ path, value }, edited) => {
    if (path.length === 0) return undefined;
    if (value === undefined && isAddedByZod(path.at(-1), valueAt(json, path))) {
      return { span: schema.span, reason: ADDED_BY_ZOD };
    }
    const isDescription = path.length === 1 && path[0] === 'description' && schema.method !== '';
    if (isDescription && typeof value === 'string') {
      const margin = /\r?\n[ \t]*(?=\.\w+\([^\n]*$)/.exec(text.slice(start, end))?.[0] ?? '';
      return [
        { file, start: end, end, content: `${margin}.describe(${JAVASCRIPT.scalar(value, quoteNear(text, start))})` },
      ];
    }
    for (
      let call: Schema | undefined = schema;
      isDescription && value === undefined && call?.receiver;
      call = call.receiver
    ) {
      const isChained = call.receiver.span.file === file && call.receiver.span.start === call.span.start;
      if (call.method === 'describe' && isChained) {
        return [{ file, start: call.receiver.span.end, end: call.span.end, content: '' }];
      }
    }
    return {
      span: schema.span,
      reason: 'This changes a Zod schema, and so what the code is given.',
      code: codeFor(edited),
    };
  };
}

/** The quote of the first string from here on, or else of the file's first. */
export function quoteNear(text: string, offset: number): string {
  const opening = /(?:[(:,[=]|from)\s*(["'])/;
  return (opening.exec(text.slice(offset, offset + 400)) ?? opening.exec(text))?.[1] ?? '"';
}

/** Zod for a plain schema, to be pasted by hand. What has no plain spelling goes through Zod's own reader. */
function codeFor(schema: Json | undefined): string {
  const {
    type,
    enum: values,
    items,
    properties,
    required,
    additionalProperties: _,
    $schema: __,
    ...rest
  } = asObject(schema) ?? {};
  const print = (value: Json | undefined): string => printJson(value ?? null, { indent: '' });
  const fields = entriesOf(properties).map(
    ([key, each]) =>
      `${JAVASCRIPT.key(key, '')}: ${codeFor(each)}${asArray(required).includes(key) ? '' : '.optional()'}`,
  );
  let base = typeof type === 'string' ? TYPES.get(type) : undefined;
  if (values) base = type === 'string' ? `enum(${print(values)})` : undefined;
  else if (type === 'array') base = `array(${codeFor(items)})`;
  else if (type === 'object') base = `object({ ${fields.join(', ')} })`;
  const limits = entriesOf(rest).filter(
    ([, value]) => typeof value !== 'number' || Math.abs(value) !== Number.MAX_SAFE_INTEGER,
  );
  if (!base || limits.some(([key]) => !LIMITS.has(key))) return `z.fromJSONSchema(${print(schema)})`;
  const calls = [...LIMITS].flatMap(([keyword, method]) =>
    limits.filter(([key]) => key === keyword).map(([, value]) => `.${method}(${print(value)})`),
  );
  return `z.${base}${calls.join('')}`;
}
