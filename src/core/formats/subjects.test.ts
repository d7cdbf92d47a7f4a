import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { toPointer } from '../document/json';
import { checkQuickly } from '../lint/check';
import { sourcePath } from './origin';
import { readTools } from './read';
import { requestsToCheck } from './subjects';

const fixture = (name) => readFileSync(new URL(`fixtures/verdicts/${name}.json`, import.meta.url), 'utf8');

/** Each finding with its place in the input. Of the hints, only those about a cut or a model. */
async function verdictOn(text, chosen) {
  const imported = await readTools(text);
  const { source } = imported;
  return requestsToCheck(imported, chosen).flatMap((request) => {
    return checkQuickly(request.subjects, request.target)
      .filter(({ severity, rule }) => severity !== 'hint' || rule === 'description-cut' || rule === 'model-id')
      .map(({ severity, rule, toolId, path }) => {
        const place = sourcePath(source, request.tools[toolId] ?? request.body, path);
        return `${severity} ${rule} ${toPointer(place)}`;
      });
  });
}

it.each([
  ['advisor-pair', 'error advisor-pair /tools/0/model', 'error advisor-pair /tools/0/max_tokens'],
  ['advisor-retired', 'error advisor-pair /tools/0/model'],
  ['batch-300k', 'warning max-tokens /requests/0/params/max_tokens'],
  ['bedrock-forced-missing', 'error tool-choice /toolConfig/toolChoice', 'error forced-choice /toolConfig/toolChoice'],
  ['bedrock-invoke', 'hint model-id /model'],
  ['bedrock-strict-opus-5-5', 'warning host-tool /toolConfig/tools/0/toolSpec/strict'],
  [
    'boolean-property',
    'warning untyped-parameter /tools/0/inputSchema/properties/reading',
    'warning boolean-property /tools/0/inputSchema/properties/reading',
  ],
  ['cloud-id', 'error forced-choice /tool_choice/type'],
  ['computer-haiku45', 'error builtin-model /tools/0/type'],
  ['computer-old-opus5', 'error builtin-model /tools/0/type', 'warning builtin-setup /tools/0/type'],
  ['int64-maximum', 'warning int64-maximum /tools/0/inputSchema/properties/joules/maximum'],
  ['interleaved', 'warning model-id /model'],
  ['long-mcp-description', 'hint description-cut /tools/0/description'],
  ['mcp-unused', 'error mcp-unused /mcp_servers/1'],
  [
    'old-output-format',
    'error output-format /output_format/schema/properties/n/minimum',
    'error output-format /output_format/schema',
  ],
  ['orphan-result', 'error orphan-result /messages/0/content/0'],
  ['tool-use-unanswered', 'error tool-use-unanswered /messages/1/content/0'],
  ['untyped-parameter', 'warning untyped-parameter /tools/0/inputSchema/properties/reading'],
])('%s', async (name, ...expected) => expect(await verdictOn(fixture(name))).toEqual(expected));

it('checks the conversation of a Converse request', async () => {
  const body = JSON.parse(fixture('bedrock-strict-opus-5-5'));
  const toolUse = { toolUseId: 'tooluse_1', name: 'get_firing', input: {} };
  body.messages.push({ role: 'assistant', content: [{ toolUse }] }, { role: 'user', content: [{ text: 'Well?' }] });
  expect(await verdictOn(JSON.stringify(body))).toContain('error tool-use-unanswered /messages/1/content/0');
});

it('checks an output schema, at its place', async () => {
  const { tools } = JSON.parse(fixture('int64-maximum'));
  const tool = { ...tools[0], inputSchema: { type: 'object' }, outputSchema: { type: 'array' } };
  expect(await verdictOn(JSON.stringify([tool]))).toEqual(['warning output-schema /0/outputSchema/type']);
});

it('puts what the user chose before what the request shows', async () => {
  expect(await verdictOn(fixture('bedrock-invoke'), { model: 'claude-opus-5-6' })).toContain(
    'error forced-choice /tool_choice/type',
  );
  expect(await verdictOn(fixture('bedrock-strict-opus-5-5'), { host: 'api' })).toEqual(['warning model-id /modelId']);
});

it('counts the betas that a curl command sends in a header', async () => {
  const { betas, ...body } = JSON.parse(fixture('interleaved'));
  const command = (header) => `curl https://example.com ${header} -d '${JSON.stringify(body)}'`;
  expect(await verdictOn(command(''))).toContain('error thinking /thinking/budget_tokens');
  for (const header of [`-H "anthropic-beta: other, ${betas[0]}"`, `--header='Anthropic-Beta:${betas[0]}'`]) {
    expect(await verdictOn(command(header))).toEqual(['warning model-id /model']);
  }
});

it("finds no fault in deferred tools that come with OpenAI's tool search", async () => {
  const deferred = { type: 'function', name: 'get_a', parameters: { type: 'object' }, defer_loading: true };
  expect(await verdictOn(JSON.stringify([deferred, { type: 'tool_search' }]))).toEqual([]);
});
