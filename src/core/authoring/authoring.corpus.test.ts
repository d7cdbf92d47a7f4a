import { expect, test } from 'vitest';
import { corpusTools } from '../../testing/corpus';
import { applyOperations } from '../document/edit';
import { valueAt } from '../document/json';
import { nodeAt } from '../document/locate';
import { parseDocument } from '../document/parse';
import { printJson } from '../document/print';
import { schemaNodes } from '../schema/walk';
import { setKeyword } from './members';
import { jsonOnlyKeywords, shapeOf } from './parameter-shape';
import { renameParameter } from './parameters';

const parametersOf = (tool) =>
  schemaNodes(tool.input_schema, ['input_schema']).filter(({ keyword }) => keyword === 'properties');

test('fewer than 1% of parameters need the row that opens the JSON', () => {
  const nodes = corpusTools().flatMap(({ tool }) => schemaNodes(tool.input_schema));
  const parameters = nodes.filter(({ keyword }) => keyword === 'properties').length;
  const bare = nodes
    .flatMap(({ schema }) => Object.values(schema.properties ?? {}))
    .filter((s) => typeof s !== 'object');
  const rows = nodes.filter(({ schema }) => jsonOnlyKeywords(schema).length > 0).length + bare.length;
  console.log(`${rows} JSON rows for ${parameters} parameters`);
  expect(rows / parameters).toBeLessThan(0.01);
});

test.each([
  ['indented', printJson],
  ['minified', JSON.stringify],
])('an edit to %s text changes only the place edited', (_, print) => {
  for (const { tool } of corpusTools()) {
    const before = parseDocument(print(tool));
    for (const { schema, path, parent, key } of parametersOf(before.value)) {
      const { offset, length } = nodeAt(before.tree, path);
      const described = applyOperations(before, [
        setKeyword(shapeOf(schema, path).outer.path, 'description', { value: 'New.' }),
      ]);
      expect(valueAt(described.value, path)).toEqual({ ...schema, description: 'New.' });
      expect(described.text.startsWith(before.text.slice(0, offset))).toBe(true);
      expect(described.text.endsWith(before.text.slice(offset + length))).toBe(true);

      const renamed = applyOperations(before, renameParameter(before.value, parent.path, key, 'zz_renamed'));
      expect(valueAt(renamed.value, path)).toBeUndefined();
      expect(renamed.text.replaceAll('zz_renamed', () => key)).toBe(before.text);
    }
  }
});
