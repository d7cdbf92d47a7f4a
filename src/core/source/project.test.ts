import { expect, test } from 'vitest';
import { projectOf } from './project';
import { readSource } from './read';

const filesWith = (text) => ({
  'server.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { TEXT } from './text.js';
new McpServer({}).tool('track', TEXT, {}, () => {});`,
  'text.ts': `export const TEXT = '${text}';`,
  'server.py': `from mcp.server.fastmcp import FastMCP
from text import TEXT
mcp = FastMCP("shop")
@mcp.tool(description=TEXT)
def book(): pass`,
  'text.py': `TEXT = "${text}"`,
});

test('a second reading parses only the files that changed, and says what a fresh one does', async () => {
  const trees = new Map();
  await readSource({ ...projectOf(filesWith('Old.')), trees });
  const before = new Map(trees);

  const project = projectOf(filesWith('New.'));
  const { tools } = await readSource({ ...project, trees });
  expect(tools.map(({ definition }) => definition)).toMatchObject([{ description: 'New.' }, { description: 'New.' }]);
  expect(JSON.stringify(tools)).toBe(JSON.stringify((await readSource(project)).tools));
  const kept = [...trees.keys()].filter((path) => trees.get(path) === before.get(path));
  expect(new Set(kept)).toEqual(new Set(['server.py', 'server.ts']));
});
