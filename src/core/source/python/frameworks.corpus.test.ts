import { execFile } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../testing/programs';
import { projectOf } from '../project';
import { readSource } from '../read';
import { planWrite } from '../write';

const FIXTURES = join(import.meta.dirname, 'fixtures');
const AWKWARD = 'Says "a", \'b\', \\d, {c} and `e`"""';

async function emitted(folder, kind) {
  const { stdout } = await promisify(execFile)(process.env.PYTHON ?? 'python3', ['-B', 'emit.py', kind], {
    cwd: folder,
  });
  return byName(JSON.parse(stdout));
}

function byName(tools) {
  return Object.fromEntries(tools.map((tool) => [tool.name, tool]));
}

/** FastMCP and LangChain leave a few generated titles behind, which the reader does not imitate. */
function untitled(value) {
  return JSON.parse(JSON.stringify(value, (key, member) => (key === 'title' ? undefined : member)));
}

function redescribed(tool) {
  const edited = structuredClone(tool);
  if (!edited.description.startsWith('<summary>')) edited.description = `${AWKWARD} ${edited.description}`.trim();
  for (const schema of Object.values(edited.input_schema.properties)) {
    if (schema.type === 'string' && !schema.enum) schema.description = `${schema.description ?? 'New.'} ${AWKWARD}`;
  }
  return edited;
}

test.each(['mcp_sdk', 'fast_mcp', 'anthropic_sdk', 'agent_sdk', 'lang_chain', 'lang_chain_bound', 'pydantic_agent'])(
  '%s: reads what the real library emits, and writes what it then emits',
  async (kind) => {
    const comparable = kind === 'fast_mcp' || kind.startsWith('lang_chain') ? untitled : (value) => value;
    const texts = ['parcels.py', `${kind}.py`].map((name) => [name, readFileSync(join(FIXTURES, name), 'utf8')]);
    const project = projectOf({ ...Object.fromEntries(texts), 'requirements.txt': 'fastmcp>=4' });
    const { tools, missed } = await readSource(project);
    expect([...missed, ...tools.flatMap(({ unread }) => unread)]).toEqual([]);
    const read = tools.map(({ definition }) => definition);
    expect(comparable(byName(read))).toEqual(comparable(await emitted(FIXTURES, kind)));

    const edits = read.map((base) => ({ base, edited: redescribed(base) }));
    const plan = await planWrite(project, edits);
    // A parameter with no type has nowhere to hold a description.
    const untyped = plan.left.filter(({ reason }) => reason.includes('needs a type'));
    expect(plan.left).toEqual(untyped);
    const expected = byName(edits.map(({ edited }) => edited));
    for (const { tool, path } of untyped) delete expected[tool].input_schema.properties[path[2]].description;
    const folder = scratchFolder();
    cpSync(FIXTURES, folder, { recursive: true });
    for (const { path, after } of plan.files) writeFileSync(join(folder, path), after);
    expect(comparable(await emitted(folder, kind))).toEqual(comparable(expected));
  },
  120_000,
);
