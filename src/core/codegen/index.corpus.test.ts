import { expect, test, vi } from 'vitest';
import { corpusTools } from '../../testing/corpus';
import { lintRequest } from '../../testing/lint';
import { compareVerdicts, probeCalls } from '../../testing/program-checks';
import { compile, generate, runProgram } from '../../testing/programs';
import { connectTo, serverFor } from '../../testing/server-checks';
import { DEFAULT_MODEL } from '../claude/models';
import { parseDocument } from '../document/parse';
import { describeLosses } from '../formats/losses';
import { modelContext } from '../lint/context';
import { makeStrict } from '../lint/strict/make-strict';
import { memoize } from '../memoize';

const PROBES_PER_TOOL = 40;
const BATCH = 150;

// Each program answers thousands of calls.
vi.setConfig({ testTimeout: 900_000 });

const errorsIn = (tool) => lintRequest({ tools: [tool] }).filter(({ severity }) => severity === 'error');

/** Catalogues reuse names, and one request cannot. */
const tools = corpusTools()
  .map(({ tool }, index) => ({ ...tool, name: `${tool.name}_${index}` }))
  .filter((tool) => errorsIn(tool).length === 0);
const batches = Array.from({ length: Math.ceil(tools.length / BATCH) }, (_, index) =>
  tools.slice(index * BATCH, (index + 1) * BATCH),
);
const callsTo = memoize((batch) => probeCalls(batch, PROBES_PER_TOOL));

test.each(['typescript', 'zod'])('%s passes tsc --strict for every tool without errors', async (kind) => {
  expect(tools.length).toBeGreaterThan(1000);
  await compile(batches.map((batch) => generate(kind, batch).text));
});

test.each(['typescript', 'python', 'curl'])('%s sends every tool exactly', async (kind) => {
  const { text, losses } = generate(kind, tools);
  const { sent } = await runProgram(kind, text);
  expect(sent[0].tools).toEqual(tools);
  expect(losses).toEqual([]);
});

test.each(['typescript', 'python'])('%s checks input as the schemas do', async (kind) => {
  const spread = tools.filter((_, index) => index % 8 === 0);
  const { differing } = await compareVerdicts(kind, spread, await probeCalls(spread, PROBES_PER_TOOL));
  expect([...differing]).toEqual([]);
});

test.each(['zod', 'python-decorator'])('%s accepts and refuses the same inputs, or lists why not', async (kind) => {
  const runs = [];
  for (const batch of batches) runs.push(await compareVerdicts(kind, batch, await callsTo(batch)));
  const all = (field) => runs.flatMap((run) => [...run[field]]);
  const same = tools.length - all('differing').length;
  console.info(`${kind}: ${same} of ${tools.length} tools agree`);
  console.info(describeLosses(all('losses')).join('\n'));

  expect(all('unlisted')).toEqual([]);
  expect(tools.length - same).toBeLessThanOrEqual(kind === 'zod' ? 1 : 3);
  expect(all('received').map(({ name, description }) => [name, description])).toEqual(
    tools.map(({ name, description = '' }) => [name, description]),
  );
});

test.each(['zod', 'python-decorator'])('%s sends strict tools that still pass preflight', async (kind) => {
  const strict = tools
    .map((tool) => makeStrict(parseDocument(JSON.stringify(tool)), modelContext(DEFAULT_MODEL)).document.value)
    .filter((tool) => tool.strict && errorsIn(tool).length === 0);
  expect(strict.length).toBeGreaterThan(900);
  const { sent } = await runProgram(kind, generate(kind, strict).text);
  const refused = sent[0].tools.flatMap((tool) => errorsIn(tool).map(({ message }) => `${tool.name}: ${message}`));
  expect(refused).toEqual([]);
});

test.each(['mcp-typescript', 'mcp-python'])('%s lists every tool exactly', async (kind) => {
  const listed = tools.map(({ name, description, input_schema }) => ({ name, description, inputSchema: input_schema }));
  const client = await connectTo(kind, (await serverFor(kind, listed)).text);
  expect((await client.listTools()).tools).toEqual(listed);
});
