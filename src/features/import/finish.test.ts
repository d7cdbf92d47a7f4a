import { expect, test } from 'vitest';
import { NO_CHOICES, planImport } from '../../core/formats/plan';
import { exampleWorkspace, isExample } from '../../core/workspace/example';
import { writeWorkspaceFile } from '../../core/workspace/file';
import { labelOf } from '../../core/workspace/tools';
import { DEFAULT_SETTINGS, newTool, newWorkspace } from '../../core/workspace/workspace';
import { startingPoint, withImport } from './finish';
import { readFiles } from './inputs';
import { offersIn } from './stated';

const tool = (description) => ({ name: 'search', description, input_schema: { type: 'object' } });
const holding = (description, rest) => ({
  ...newWorkspace('Mine'),
  tools: [newTool(JSON.stringify(tool(description)))],
  ...rest,
});
const cases = [{ id: '1', prompt: 'Find it', expect: [{ tool: 'search' }] }];
const open = (files) =>
  readFiles(
    Object.entries(files).map(
      ([name, value]) => new File([typeof value === 'string' ? value : JSON.stringify(value)], name),
    ),
    {},
  );

async function imported(workspace, files) {
  const inputs = await open(files);
  const plan = planImport(
    inputs.filter((input) => input.imported),
    workspace,
  );
  const offers = offersIn(inputs[0].imported, workspace).filter(({ replaces }) => !replaces);
  return withImport(workspace, {
    plan,
    offers,
    choices: NO_CHOICES,
    cases: inputs.flatMap((input) => input.cases ?? []),
  }).workspace;
}

test("a newcomer's tools start in a workspace with nothing of the example", async () => {
  expect([exampleWorkspace(), holding('Mine.')].map(isExample)).toEqual([true, false]);
  const start = startingPoint(await open({ 'shop.json': [tool('New.')] }));
  expect(start).toMatchObject({ name: 'shop', tools: [], cases: [], suggestedPrompts: [], settings: DEFAULT_SETTINGS });
});

test('a request fills in what is unset, and replaces nothing that the user wrote', async () => {
  const mine = holding('Mine.', { prompt: 'My prompt', settings: { ...DEFAULT_SETTINGS, system: 'Be kind.' } });
  const request = {
    system: 'Be curt.',
    max_tokens: 50,
    messages: [{ role: 'user', content: 'Hi' }],
    tools: [tool('New.')],
    tool_choice: { type: 'tool', name: 'search' },
  };
  expect(await imported(mine, { 'request.json': request })).toMatchObject({
    prompt: 'My prompt',
    settings: { system: 'Be kind.', maxTokens: 50, toolChoice: 'tool', forcedTool: 'search_2' },
  });
});

test('after Keep both, cases point at the tool that they came with', async () => {
  const fromWorkspace = await imported(holding('Mine.'), { 'a.json': writeWorkspaceFile(holding('New.', { cases })) });
  const fromFiles = await imported(holding('Mine.'), {
    'a.json': [tool('New.')],
    'cases.json': [{ prompt: 'Find it', expect: [{ tool: 'search' }] }],
  });
  for (const workspace of [fromWorkspace, fromFiles]) {
    expect(workspace.cases).toMatchObject([{ expect: [{ tool: 'search_2' }] }]);
  }
});

test('cases come in when their tools are here already', async () => {
  const workspace = await imported(holding('Mine.'), { 'a.json': writeWorkspaceFile(holding('Mine.', { cases })) });
  expect([workspace.tools.map(labelOf), workspace.cases.length]).toEqual([['search'], 1]);
});

test('a file that a document refers to is a part of it, and no input of its own', async () => {
  const requestBody = { content: { 'application/json': { schema: { $ref: './schemas/Order.json' } } } };
  const inputs = await open({
    'Order.json': { type: 'object', properties: { id: { type: 'string' } } },
    'api.json': { openapi: '3.1.0', paths: { '/orders': { post: { requestBody } } } },
  });
  expect(inputs.map(({ label }) => label)).toEqual(['api.json']);
  expect(inputs[0].imported.tools[0].definition.input_schema.properties).toHaveProperty('id');
});
