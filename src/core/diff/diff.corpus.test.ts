import { expect, it } from 'vitest';
import { corpusTools } from '../../testing/corpus';
import { isObject } from '../document/json';
import { numbered } from '../lint/target';
import { schemaNodes } from '../schema/walk';
import { diffTools } from './diff';

const reversed = (object) => Object.fromEntries(Object.entries(object).reverse());
function replace(schema, next) {
  for (const key of Object.keys(schema)) delete schema[key];
  Object.assign(schema, next);
}

/** Each rewrites one schema in place. `root` is the tool's. */
const RESPELLINGS = {
  order(schema) {
    for (const key of ['required', 'enum', 'anyOf', 'oneOf', 'allOf', 'type']) {
      if (Array.isArray(schema[key])) schema[key].reverse();
    }
    if (isObject(schema.properties)) schema.properties = reversed(schema.properties);
    replace(schema, reversed(schema));
  },
  'const for enum'(schema) {
    const { enum: values, const: value, ...rest } = schema;
    if (value !== undefined) replace(schema, { ...rest, enum: [value] });
    else if (values && !schema.anyOf) replace(schema, { ...rest, anyOf: values.map((each) => ({ const: each })) });
  },
  'a union for a list of types'(schema) {
    const { type, ...rest } = schema;
    if (Array.isArray(type) && !schema.anyOf) replace(schema, { ...rest, anyOf: type.map((each) => ({ type: each })) });
  },
  'a list of types for a union'(schema) {
    const { anyOf = [], ...rest } = schema;
    const [first, second] = anyOf;
    const isNullable = anyOf.length === 2 && second.type === 'null' && typeof first.type === 'string';
    const clashes = isNullable && Object.keys(first).some((key) => key in rest || /enum|const|Of$|\$ref/.test(key));
    if (isNullable && !clashes) replace(schema, { ...rest, ...first, type: [first.type, 'null'] });
  },
  'definitions for parameters'(schema, root, serial) {
    if (schema === root || JSON.stringify(root).includes('"#/properties')) return;
    root.$defs = { ...root.$defs, [`moved_${serial}`]: { ...schema } };
    replace(schema, { $ref: `#/$defs/moved_${serial}` });
  },
  'allOf of one'(schema, root) {
    if (schema !== root && !JSON.stringify(root).includes('"#/properties')) replace(schema, { allOf: [{ ...schema }] });
  },
};

it.each(Object.entries(RESPELLINGS))('finds every real tool unchanged after a respelling: %s', (name, respell) => {
  let respelt = 0;
  const changed = corpusTools().flatMap(({ catalogue, tool }) => {
    const copy = structuredClone(tool);
    // A reference into a union counts its members.
    if (name === 'order' && /"#\/[^"]*Of\/\d/.test(JSON.stringify(tool))) return [];
    for (const [serial, { schema }] of schemaNodes(copy.input_schema).reverse().entries()) {
      respell(schema, copy.input_schema, serial);
    }
    if (JSON.stringify(copy) !== JSON.stringify(tool)) respelt++;
    return [
      [tool, copy],
      [copy, tool],
    ].flatMap((pair) =>
      diffTools(...pair.map((each) => numbered([each])))[0].changes.map(
        ({ message }) => `${catalogue} ${tool.name}: ${message}`,
      ),
    );
  });
  expect(changed.slice(0, 10)).toEqual([]);
  expect(respelt).toBeGreaterThan(5);
});
