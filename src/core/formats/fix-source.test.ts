import { expect, test } from 'vitest';
import { fixSource } from './fix-source';
import { readTools } from './read';

async function fixed(text) {
  const { imported, count } = await fixSource(await readTools(text, { isLenient: true }), {});
  return [imported.source.text, count];
}

test.each([
  (type) => `[\n  // why\n  { "name": "a", "input_schema": { "type": "${type}" /* kept */ }, },\n]`,
  (type) =>
    `{"name":"a","input_schema":{"type":"object"}}\n{"name":"b","inputSchema":{"type":"${type}"}}\n`.replace(
      'input_schema',
      'inputSchema',
    ),
  (type) => `# tools\n- name: a\n  input_schema:\n    type: '${type}' # kept\n`,
  (type) => `const schema = { type: '${type}' }; // kept\nexport const tools = [{ name: 'a', input_schema: schema }];`,
  (type) => `tools = [{'name': 'a', 'strict': False, 'input_schema': {'type': '${type}'}}]`,
  (type) => `One:\n\n\`\`\`yaml\nname: a\ninput_schema: { type: ${type} }\n\`\`\`\n`,
])('mends only the fault in text %#', async (write) => {
  expect(await fixed(write('dict'))).toEqual([write('object'), 1]);
});

test('mends a request and its tools', async () => {
  const write = (choice, type) => `tool_choice: ${choice}\ntools:\n  - name: a\n    input_schema: { type: ${type} }\n`;
  expect(await fixed(write('auto', 'dict'))).toEqual([write('\n  type: auto', 'object').replace(' \n', '\n'), 2]);
});

test('goes as deep as the faults do', async () => {
  let kg = {};
  for (let depth = 0; depth < 25; depth++) kg = { type: 'array', items: [kg] };
  const [text] = await fixed(JSON.stringify({ name: 'a', input_schema: { type: 'object', properties: { kg } } }));
  expect(text.match(/prefixItems/g)).toHaveLength(25);
});

test('leaves a tool that was misread, and a value that is shared, and mends the rest', async () => {
  const write = (type) => `- { name: a, name: b, input_schema: { type: dict } }
- { name: c, input_schema: &shared { type: dict } }
- { name: d, input_schema: *shared }
- { name: e, input_schema: { type: ${type} } }`;
  expect(await fixed(write('dict'))).toEqual([write('object'), 1]);
});
