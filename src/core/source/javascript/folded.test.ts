import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { editsBetween } from '../edits';
import { projectOf } from '../project';
import { readSource } from '../read';
import { parseFolded } from './folded';
import { parseFile } from './syntax';

const PADDING = `\n/*${' '.repeat(1_000_000)}*/`;
const WORDS = 'Looks it up. '.repeat(20);
const tool = (name: string, more = '') => `{
  name: '${name}', "description": "${WORDS}\\u00e9 ] } \\" 😀",\r
  input_schema: { type: 'object', properties: { 2: { enum: [-1.5, null, true, { a: [] }] }, b: {} }, },${more}
}`;

/** A tree as plain data, without the fields that nothing reads. */
function plain(tree) {
  if (Array.isArray(tree)) return tree.map(plain);
  if (typeof tree !== 'object' || tree === null) return tree;
  const fields = Object.entries(tree.type === 'ObjectExpression' ? { ...tree, properties: tree.properties } : tree);
  const kept = fields.filter(([key]) => key !== 'loc' && key !== 'extra');
  return Object.fromEntries(kept.map(([key, field]) => [key, plain(field)]));
}

describe('a large file', () => {
  it.each([
    ['a list', `export const tools = [${tool('a')}, ${tool('b')}];`, true],
    ['a bare request', `{ tools: [${tool('a')}] }`, true],
    ['an argument', `register('a', ${tool('a')});`, true],
    ['data beside code', `const tools = [${tool('a', 'run() {}')}, ${tool('b')}];`, true],
    ['a comment', `/* [${tool('a')}] */ const tools = [${tool('b')}];`, false],
    ['a template', `const text = \`[${tool('a')}]\`;`, false],
    ['a type', `type T = [{ name: '${WORDS}' }];`, false],
    ['a member of an object', `const names = [${tool('a')}.name];`, false],
    ['a pattern that is not valid', `[${tool('a')}] = list;`, false],
    ['a missing comma', `const tools = [${tool('a')}, ${tool('b', 'x: 1 y: 2')}];`, false],
    ['an octal escape in a module', `export const tools = [${tool('a', 'x: "\\1"')}];`, false],
    ['a list that is cut off', `const tools = [${tool('a')}, `, false],
  ])('has the same tree for %s, however often it is read', (_, code, isFolded) => {
    const tree = parseFolded('tools.ts', code + PADDING);
    const expected = plain(parseFile('tools.ts', code + PADDING));
    for (let round = 0; round < 3; round++) expect(plain(tree)).toEqual(expected);
    // A folded object shows no fields but its type and place.
    expect(/"ObjectExpression"}|"ObjectExpression","start":\d+,"end":\d+}/.test(JSON.stringify(tree))).toBe(isFolded);
  });

  it('has the same tree for any data, wherever it stands', () => {
    const text = fc.string({ unit: fc.constantFrom(...'[]{},:"\'\\/*`\n a1'.split('')) });
    const item = fc
      .tuple(text, fc.jsonValue({ maxDepth: 3 }))
      .map(([name, value]) => JSON.stringify({ name, value, WORDS }));
    const place = fc.constantFrom('x = [%];', 'f(1, %);', '// [%]\n', 'y = [[%], z];', 'x = [% , ...rest];');
    fc.assert(
      fc.property(fc.array(fc.tuple(place, item), { minLength: 1, maxLength: 4 }), (parts) => {
        const code = parts.map(([around, data]) => around.replace('%', () => data)).join('\n') + PADDING;
        expect(plain(parseFolded('tools.ts', code))).toEqual(plain(parseFile('tools.ts', code)));
      }),
      { seed: 17, numRuns: 40 },
    );
  });

  it('is read and edited as a small one is', async () => {
    const code = `export const tools = [${tool('a')}, ${tool('b')}];`;
    async function outcomeOf(text: string) {
      const { tools } = await readSource(projectOf({ 'tools.ts': text }));
      return tools.map(({ definition, place, traced }) => {
        const properties = { 2: { enum: [1] }, b: { type: 'string' } };
        const edited = { ...definition, description: 'New.', input_schema: { type: 'object', properties } };
        return { definition, place, edits: editsBetween(traced, edited) };
      });
    }
    const small = await outcomeOf(code);
    expect(small.map(({ edits }) => Array.isArray(edits))).toEqual([true, true]);
    expect(await outcomeOf(code + PADDING)).toEqual(small);
  });
});
