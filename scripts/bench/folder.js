import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { catalogue } from './catalogue.js';
import { lint, timed } from './lint.js';
import { medianOf, ms, report } from './report.js';

const FILES = 2000;
const ROUNDS = 5;
/** Of every ten files, one declares two tools, one only speaks of tools, and the others have nothing to do with them. */
const CYCLE = 10;
const TOOLS_IN_A_FILE = 2;

const quoted = (text) => JSON.stringify(text ?? '');
const parametersOf = (tool) =>
  Object.entries(tool.input_schema.properties ?? {}).filter(([key]) =>
    /^[a-z]\w*_\w+$|^(query|limit|id|name|path)$/.test(key),
  );
const times = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join('\n');

const TYPESCRIPT = {
  extension: 'ts',
  ordinary: (id, subject) => `import { join } from 'node:path';
${times(
  8,
  (index) => `
export async function step${id}_${index}(${subject}: Row[], options: { limit?: number } = {}): Promise<string[]> {
  const names: string[] = [];
  for (const row of ${subject}.slice(0, options.limit ?? ${index + 10})) {
    if (!row.isActive || row.count < ${index}) continue;
    names.push(await load(join('rows', \`\${row.id}-${index}.json\`), { retries: 3, ${subject} }));
  }
  return names.sort((a, b) => a.localeCompare(b));
}`,
)}`,
  declared: (tools) => `import { z } from 'zod';
import { server } from '../server.js';
${tools
  .map(
    (tool) => `
server.registerTool(${quoted(tool.name)}, {
  description: ${quoted(tool.description)},
  inputSchema: {
${parametersOf(tool)
  .map(([key, { description }]) => `    ${key}: z.string().optional().describe(${quoted(description)}),`)
  .join('\n')}
  },
}, async (input) => {
  const reply = await fetch(\`https://example.com/\${input.id}\`, { method: 'POST', body: JSON.stringify(input) });
  if (!reply.ok) return { isError: true, content: [{ type: 'text', text: reply.statusText }] };
  return { content: [{ type: 'text', text: await reply.text() }] };
});`,
  )
  .join('\n')}`,
  root: {
    'package.json': '{"dependencies": {"zod": "^4.0.0"}}',
    'src/server.ts':
      "import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';\nexport const server = new McpServer({ name: 'bench' });",
  },
};

const PYTHON = {
  extension: 'py',
  ordinary: (id, subject) => `import os
${times(
  8,
  (index) => `
async def step_${id}_${index}(${subject}: list[Row], limit: int = ${index + 10}) -> list[str]:
    names = []
    for row in ${subject}[:limit]:
        if not row.is_active or row.count < ${index}:
            continue
        names.append(await load(os.path.join("rows", f"{row.id}-${index}.json"), retries=3))
    return sorted(names, key=str.lower)
`,
)}`,
  declared: (tools) => `from typing import Annotated
from pydantic import Field
from src.server import mcp
${tools
  .map(
    (tool) => `
@mcp.tool()
async def ${tool.name.replaceAll(/\W/g, '_')}(
${parametersOf(tool)
  .map(([key, { description }]) => `    ${key}: Annotated[str, Field(description=${quoted(description)})] = "",`)
  .join('\n')}
) -> str:
    ""${quoted(`${tool.description} `)}""
    reply = await client.post("https://example.com/", json=locals())
    if not reply.ok:
        raise ValueError(reply.reason)
    return reply.text
`,
  )
  .join('\n')}`,
  root: { 'src/server.py': 'from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("bench")\n' },
};

function writeProject({ extension, ordinary, declared, root }, files) {
  const folder = mkdtempSync(join(tmpdir(), 'toolwright-bench-'));
  const tools = catalogue((FILES / CYCLE) * TOOLS_IN_A_FILE, files);
  const texts = { ...root };
  for (let id = 0; id < FILES; id++) {
    const head = id % CYCLE === 0 ? `${declared(tools.splice(0, TOOLS_IN_A_FILE))}\n` : '';
    texts[`src/part${Math.floor(id / 50)}/file${id}.${extension}`] =
      head + ordinary(id, id % CYCLE === 1 ? 'tools' : 'rows');
  }
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export function benchFolder(files) {
  for (const [name, language] of Object.entries({ TypeScript: TYPESCRIPT, Python: PYTHON })) {
    const folder = writeProject(language, files);
    // They take turns, so that a busy spell slows both.
    const rounds = Array.from({ length: ROUNDS }, () => [
      timed('scripts/bench/bare-parse.js', folder),
      timed(...lint(folder)),
    ]);
    const [parse, linted] = [0, 1].map((side) => medianOf(rounds, (round) => round[side].time));
    report(`lint, 2,000 files of ${name} / bare parse`, linted / parse, 3, '×', `${ms(linted)} / ${ms(parse)}`);
    rmSync(folder, { recursive: true });
  }
}
