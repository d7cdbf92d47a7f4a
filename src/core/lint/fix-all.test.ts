import { expect, it } from 'vitest';
import { DEFAULT_MODEL } from '../claude/models';
import { rename, set } from '../document/operations';
import { parseDocument } from '../document/parse';
import { printJson } from '../document/print';
import { applyTogether, fixAll } from './fix-all';
import { safeFix } from './fixes';
import { strictToolTaking, toolTaking } from './rules/examples';

const fixed = (text, levels = {}) =>
  fixAll(parseDocument(text), { id: 'tool' }, { model: DEFAULT_MODEL, levels }).document;

it('goes on until the fixes that others uncover are applied too', () => {
  const flagged = (type) => ({ type, required: true });
  const tool = {
    name: 'book',
    inputSchema: { properties: { a: flagged('str'), b: flagged('float'), c: flagged('INT') } },
  };
  expect(fixed(printJson(tool)).value.input_schema).toEqual({
    type: 'object',
    properties: { a: { type: 'string' }, b: { type: 'number' }, c: { type: 'integer' } },
    required: ['a', 'b', 'c'],
  });
});

it('changes nothing else in the text', () => {
  const around = (type) =>
    `{"name":"a",  "input_schema":{"type":"object","properties":{"2":{"type":"${type}","maximum":9007199254740993},"1":{}}}}`;
  expect(fixed(around('int')).text).toBe(around('integer'));
});

it('leaves alone what would change the meaning, and what is switched off', () => {
  const text = printJson({ ...strictToolTaking({ 'a b': { type: 'integer', minimum: 1 } }), name: 'a b' });
  expect(fixed(text).text).toBe(text);
  const labelled = printJson(toolTaking({}, { $schema: 'http://json-schema.org/draft-04/schema#' }));
  expect(fixed(labelled, { 'schema-dialect': 'off' }).text).toBe(labelled);
});

it('applies the other fixes when one cannot be applied', () => {
  const fixes = [set(['a', 'x'], 1), rename(['missing'], 'other'), set(['b', 'x'], 2)].map((step) =>
    safeFix('Fix', step),
  );
  const { document, applied } = applyTogether(parseDocument('{"a":{},"b":{}}'), fixes);
  expect(document.value).toEqual({ a: { x: 1 }, b: { x: 2 } });
  expect(applied).toEqual([fixes[0], fixes[2]]);
});

const schemaAfterFixes = (tool) => fixed(printJson(tool)).value.input_schema;
const text = { type: 'string' };

it('takes references along into prefixItems', () => {
  const pair = { type: 'array', items: [text, { $ref: '#/properties/pair/items/0' }] };
  expect(schemaAfterFixes(toolTaking({ pair })).properties.pair.prefixItems[1]).toEqual({
    $ref: '#/properties/pair/prefixItems/0',
  });
});

it.each([
  ['a, b', ['a', 'b']],
  ['["a"]', ['a']],
  ['all of them', 'all of them'],
])('reads required: %j as names only where they are declared', (required, after) => {
  expect(schemaAfterFixes(toolTaking({ a: text, b: text }, { required })).required).toEqual(after);
});

it('reads required: "true" as the flag that it is', () => {
  expect(schemaAfterFixes(toolTaking({ a: { ...text, required: 'true' } })).required).toEqual(['a']);
});

it('keeps null allowed beside a union, and words apart around a hidden line break', () => {
  const note = { ...text, description: 'One\vtwo', nullable: true, anyOf: [{ const: 'a' }] };
  expect(schemaAfterFixes(strictToolTaking({ note })).properties.note).toMatchObject({
    type: ['string', 'null'],
    description: 'One\ntwo',
  });
});
