import { text, toolUse } from '../src/testing/fake-api';
import { expect } from './support/app';
import { DUMMY_KEY, test } from './support/playground';
import { record } from './support/record';

const AGENT = [
  process.env.PYTHON ?? 'python3',
  '-c',
  `
import anthropic

@anthropic.beta_tool
def get_order(id: str) -> str:
    "Gets an order."
    print("The tool ran.")
    return "Shipped"

client = anthropic.Anthropic()
request = dict(model="claude-sonnet-5-6", max_tokens=100, messages=[{"role": "user", "content": "Where is order 7?"}])
client.beta.messages.tool_runner(tools=[get_order], **request).until_done()
with client.messages.stream(**request) as stream:
    print(stream.get_final_text())
`,
];

test('an agent on the Python SDK is recorded', async ({ api }) => {
  api.enqueue([toolUse('get_order', { id: '7' })], [text('Shipped.')], [text('Streamed.')]);
  const { code, stdout, exchanges } = await record(AGENT, {
    ANTHROPIC_API_KEY: DUMMY_KEY,
    ANTHROPIC_BASE_URL: api.url,
  });
  expect({ code, stdout }).toEqual({ code: 0, stdout: 'The tool ran.\nStreamed.\n' });
  expect(exchanges.map(({ request }) => request)).toEqual(api.sent());
  expect(exchanges[2].response.content).toEqual([text('Streamed.')]);
  expect(JSON.stringify(api.requests[0].headers)).toContain(DUMMY_KEY);
});

test('with no key its tools are captured and none runs, and it passes by a proxy', async ({ api }) => {
  const { stdout, exchanges } = await record(AGENT, { HTTP_PROXY: api.url });
  expect(stdout).toMatch(/^Toolwright recorded this request/);
  expect(exchanges[0].request.tools).toMatchObject([{ name: 'get_order', description: 'Gets an order.' }]);
  expect(api.requests).toEqual([]);
});
