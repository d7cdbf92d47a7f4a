import { expect, it } from 'vitest';
import { lintRequest } from '../../../../testing/lint';
import { modelContext, toolContext } from '../../context';
import { toolTaking } from '../examples';
import { unusedDefinition } from './unused-definition';

const text = { type: 'string' };
const to = (name) => ({ $ref: `#/$defs/${name}` });

function removedFrom(value, $defs) {
  const remarks = unusedDefinition.check(toolContext(toolTaking({ value }, { $defs })), modelContext());
  return remarks.flatMap(({ fixes }) => fixes[0].operations.map(({ path }) => path.at(-1)));
}

it.each([
  ['what a used definition refers to', to('a'), { a: { items: to('b') }, b: text, c: text }, ['c']],
  ['only what the root leads to', to('c'), { a: to('b'), b: to('a'), c: text }, ['a', 'b']],
  ['a definition of which a part is used', to('a/items'), { a: { items: text }, b: text }, ['b']],
  ['an escaped name, and a boolean', to('a~1b'), { 'a/b': true, c: true }, ['c']],
  ['all beside an anchor', { $ref: '#it' }, { a: { $anchor: 'it' }, b: text }, []],
  ['all beside a dynamic reference', { $dynamicRef: '#/$defs/a' }, { a: text }, []],
  ['all beside a broken reference', to('adress'), { address: text }, []],
  ['all beside a reference into an unknown keyword', to('a/x'), { a: { x: to('b') }, b: text }, []],
])('keeps %s', (_, value, $defs, removed) => {
  expect(removedFrom(value, $defs)).toEqual(removed);
});

it('gives no hint to describe what it says to remove', () => {
  const $defs = { parent: { type: 'object', properties: { page_id: { type: 'string' } } } };
  const rulesFor = (properties) => lintRequest({ tools: [toolTaking(properties, { $defs })] }).map(({ rule }) => rule);
  expect(rulesFor({})).toContain('unused-definition');
  expect(rulesFor({})).not.toContain('parameter-undescribed');
  expect(rulesFor({ parent: { $ref: '#/$defs/parent' } })).toContain('parameter-undescribed');
});
