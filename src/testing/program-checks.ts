import { expect, test } from 'vitest';
import { starterFor } from '../core/claude/builtins';
import { schemaNodes } from '../core/schema/walk';
import { text, toolUse } from './fake-api';
import { isValid, probesFor } from './probes';
import { DUMMY_KEY, fixtureTools, generate, resultsIn, runProgram } from './programs';

const isDerived = (kind) => kind === 'zod' || kind === 'python-decorator';
const asJson = (value) => JSON.parse(JSON.stringify(value));

/** Calls to each tool, on both sides of its schema's edges. */
export async function probeCalls(tools, perTool) {
  const calls = [];
  for (const tool of tools) {
    for (const probe of await probesFor(tool.input_schema, perTool)) calls.push({ ...probe, name: tool.name });
  }
  return calls;
}

const NAMES_KEYWORD = /^(\S+) is (sent to Claude, but input is not checked against it|left out)\.$/;
const ACCEPTS_MORE = /accepts? anything|also accepts|(not|nor) checked|left out|does not check|takes true for 1/;
const ACCEPTS_LESS = /accepts only|does not check/;

/**
 * Whether these losses account for the opposite verdict on an input. Those that name a keyword do only if the schema
 * without it gives that verdict, and the others only if they err in that direction.
 */
function explains(messages, schema, input, valid) {
  const unchecked = messages.flatMap((message) => NAMES_KEYWORD.exec(message)?.[1] ?? []);
  // What stands beside a union is folded into its branches, so losing one of these changes which of them fit.
  if (unchecked.includes('allOf') || unchecked.includes('unevaluatedProperties')) unchecked.push('anyOf', 'oneOf');
  const weakened = structuredClone(schema);
  for (const node of schemaNodes(weakened)) for (const keyword of unchecked) delete node.schema[keyword];
  if (isValid(weakened, input) !== valid) return true;
  return messages.some(
    (message) => !NAMES_KEYWORD.test(message) && (valid ? ACCEPTS_LESS : ACCEPTS_MORE).test(message),
  );
}

/**
 * Has a generated program answer the calls. `differing` holds the tools where its verdict, or that of the schema
 * which it sent, is not the expected one.
 */
export async function compareVerdicts(kind, tools, probes) {
  const { text: source, losses } = generate(kind, tools);
  const { sent } = await runProgram(kind, source, [probes.map(({ name, input }) => toolUse(name, input))]);
  const results = resultsIn(sent[1]);
  expect(results).toHaveLength(probes.length);

  const received = new Map(sent[0].tools.map((tool) => [tool.name, tool.input_schema]));
  const schemas = new Map(tools.map((tool) => [tool.name, tool.input_schema]));
  const differing = new Map();
  const unlisted = [];
  for (const [index, { name, input, valid }] of probes.entries()) {
    if (valid === !results[index].is_error && valid === isValid(received.get(name), input)) continue;
    const detail = JSON.stringify({ input, valid, result: results[index].content });
    differing.set(name, detail);
    const listed = losses.filter(({ tool }) => tool === name).map(({ message }) => message);
    if (!explains(listed, schemas.get(name), input, valid)) unlisted.push([name, detail, listed]);
  }
  return { differing, unlisted, losses, received: sent[0].tools };
}

/** What every export with a loop must do. The Python kinds run these among the corpus checks. */
export function testProgram(kind) {
  const tools = fixtureTools('hostile-text');
  const nasty = tools[0].description;

  test(`${kind}: users' text stays text`, async () => {
    const { text: source } = generate(kind, tools, { prompt: nasty, system: nasty, model: nasty });
    expect(source).not.toMatch(/[^\P{C}\n]|\p{Zl}/u);
    const { sent, requests } = await runProgram(kind, source);
    expect(requests[0].headers.authorization).toBe(`Bearer ${DUMMY_KEY}`);
    expect(sent[0]).toMatchObject({ model: nasty, system: nasty, messages: [{ role: 'user', content: nasty }] });
    if (!isDerived(kind)) return expect(sent[0].tools).toEqual(asJson(tools));
    expect(sent[0].tools).toMatchObject(tools.map((tool) => ({ ...tool, input_schema: { type: 'object' } })));
    expect(sent[0].tools[0].input_schema.properties).toMatchObject(tools[0].input_schema.properties);
  });

  test(`${kind}: accepts and refuses what the schemas do`, async () => {
    const typable = [...tools, ...fixtureTools('typable-schemas')];
    const { differing, losses } = await compareVerdicts(kind, typable, await probeCalls(typable, 300));
    expect([...differing]).toEqual([]);
    expect(losses.filter(({ tool }) => tool)).toEqual([]);
  });

  test(`${kind}: a fractional multipleOf is read as a decimal`, async () => {
    const properties = { price: { type: 'number', multipleOf: 0.01 } };
    const { text: source } = generate(kind, [{ name: 'pay', input_schema: { type: 'object', properties } }]);
    const calls = [19.99, -0.07, 1234567.89, 3, 19.995, 1e-7].map((price) => toolUse('pay', { price }));
    const { sent } = await runProgram(kind, source, [calls]);
    expect(resultsIn(sent[1]).map(({ is_error }) => !is_error)).toEqual([true, true, true, true, false, false]);
  });

  if (isDerived(kind)) {
    test(`${kind}: lists each difference that types cannot avoid`, async () => {
      const untypable = fixtureTools('untypable-schemas');
      const { differing, unlisted } = await compareVerdicts(kind, untypable, await probeCalls(untypable, 300));
      expect(differing.size).toBeGreaterThan(0);
      expect(unlisted).toEqual([]);
    });
  }

  test.each([4096, 64_000])(`${kind}: carries a conversation through, with max_tokens %i`, async (maxTokens) => {
    const thinking = { type: 'thinking', thinking: 'Hm.', signature: 'signed' };
    const calls = [toolUse('get-item', { id: 1 }), toolUse('get-item', { id: 'x' }), toolUse('no_such_tool')];
    const settings = { maxTokens, toolChoice: 'tool', forcedTool: 'get-item', disableParallel: true };
    const { text: source } = generate(kind, [...tools, starterFor('web_search_20250305')], settings);
    const { sent, stdout, stderr } = await runProgram(kind, source, [
      [thinking, text('First.'), ...calls],
      { content: [text('Paused.')], stop_reason: 'pause_turn' },
      { content: [toolUse('get-item', { id: 2 })], stop_reason: 'max_tokens' },
    ]);

    expect(sent.map(({ tool_choice }) => tool_choice.type)).toEqual(['tool', 'auto', 'auto']);
    expect(sent[1].tool_choice.disable_parallel_tool_use).toBe(true);
    expect(sent[1].messages[1].content).toMatchObject([thinking, text('First.'), ...calls]);
    expect(resultsIn(sent[1]).map(({ tool_use_id, is_error = false }) => [tool_use_id, is_error])).toEqual(
      calls.map(({ id }, index) => [id, index > 0]),
    );
    expect(sent[2].messages.at(-1)).toMatchObject({ role: 'assistant', content: [text('Paused.')] });
    expect(stdout).toMatch(/First\..*Paused\./s);
    expect(stderr).toContain('Stopped early: max_tokens');
  });

  test(`${kind}: sends Anthropic-defined tools with their beta header`, async () => {
    const builtins = ['advisor_20260301', 'bash_20250124', 'browser_toolset_20260801', 'code_execution_20260120'];
    const fromCode = { ...tools[4], allowed_callers: ['code_execution_20260120'] };
    const { text: source, losses } = generate(kind, [...builtins.map((type) => starterFor(type)), fromCode], {
      effort: 'low',
    });
    const container = { id: 'container_1', expires_at: '2030-01-01T00:00:00Z' };
    const { sent, requests } = await runProgram(kind, source, [
      { content: [toolUse('bash'), toolUse('3d')], container },
    ]);

    expect(requests[0].headers['anthropic-beta']).toContain('advisor-tool');
    expect(sent[0].tools.slice(0, -1)).toEqual(asJson(builtins.map((type) => starterFor(type))));
    expect(sent[1].container).toBe('container_1');
    expect(resultsIn(sent[1]).map(({ is_error = false }) => is_error)).toEqual([true, false]);
    expect(losses.flatMap(({ tool }) => tool ?? [])).toEqual(['bash', 'browser_toolset_20260801']);
  });

  test(`${kind}: sends back the container that web search ran in`, async () => {
    const { text: source } = generate(kind, [starterFor('web_search_20260318'), tools[4]]);
    const container = { id: 'container_1', expires_at: '2030-01-01T00:00:00Z' };
    const { sent } = await runProgram(kind, source, [{ content: [toolUse('3d')], container }]);
    expect(sent.map((body) => body.container)).toEqual([undefined, 'container_1']);
  });

  test(`${kind}: runs with no tools`, async () => {
    const { stdout } = await runProgram(kind, generate(kind, [], { prompt: '' }).text);
    expect(stdout).toBe('Done.\n');
  });
}
