import { expect, test } from 'vitest';
import { fixtureTools, generate } from '../../../testing/programs';
import { readData } from './read-data';

const REQUEST = { model: 'm', max_tokens: 250, tools: [{ name: 'a', description: "It's $5.", input_schema: {} }] };
const BODY = JSON.stringify(REQUEST);
const SINGLE = `'${BODY.replace("'", "'\\''")}'`;

test.each([
  `curl https://example.com -H "x-api-key: $KEY" -d ${SINGLE}`,
  `# Send it\r\n$ curl https://example.com \\\r\n  --data-raw=${SINGLE}`,
  `curl --json "${BODY.replace(/["$]/g, '\\$&')}" https://example.com`,
  `curl -d @- https://example.com <<'END'\n${BODY}\nEND`,
  `Run this:\n\n\`\`\`bash\ncurl -d ${SINGLE}\n\`\`\``,
  `T = ${JSON.stringify(REQUEST.tools)}\nclient.messages.create(model="m", max_tokens=1000 // 4, tools=T)`,
  `import anthropic\ndef ask():\n  return c.messages.create(model="m", max_tokens=250, tools=${JSON.stringify(REQUEST.tools)})`,
])('gives the request in %j', async (text) => {
  expect((await readData(text)).value).toEqual(REQUEST);
});

test.each([
  ['curl https://example.com', 'no body'],
  ['curl -d @request.json', 'request.json'],
  ['curl -d \'{"a": 1', 'never closed'],
  ['curl -d \'{"a": "\'"$TEXT"\'"}\'', 'The shell fills in'],
  ['tools = [{"name": "a", "description": load(), "input_schema": {}}]', 'never run'],
])('refuses %j', async (text, cause) => {
  await expect(readData(text)).rejects.toThrow(cause);
});

test.each([`{'a': ('x' 'y')}`, '{"a": """xy"""}', '{"a": f"xy"}', '{"a": "xy"  # why\n}'])(
  'reads %j as Python',
  async (text) => {
    expect((await readData(text)).value).toEqual({ a: 'xy' });
  },
);

test('the curl export reads back', async () => {
  const tools = JSON.parse(JSON.stringify(fixtureTools('hostile-text')));
  expect((await readData(generate('curl', tools).text)).value.tools).toEqual(tools);
});
