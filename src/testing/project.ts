import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Two tools that share a string, one of them described in another file, and a file of cases. */
export const SHOP = {
  'server.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { REFUND } from './texts';

const server = new McpServer({ name: 'shop', version: '1.0.0' });
const order = z.string().describe('The number of the order.');

server.registerTool(
  'find_order',
  { description: 'Finds an order.', inputSchema: { order, limit: z.number().describe('How many lines.') } },
  async () => ({ content: [] }),
);

server.registerTool('refund_order', { description: REFUND, inputSchema: { order } }, async () => ({ content: [] }));
`,
  'texts.ts': "export const REFUND = 'Refunds an order.';\n",
  'stock.py': `from mcp.server.fastmcp import FastMCP

mcp = FastMCP("stock")


@mcp.tool()
def count_stock(sku: str) -> int:
    """Counts what is in stock."""
    return 0
`,
  'evals/cases.yaml': `# Asked every day.
- prompt: Where is order 7?
  expect: [{ tool: find_order }]
- prompt: Hello # No tool is needed.
  expect: []
`,
};

export interface TemporaryProject {
  readonly root: string;
  read(path: string): string;
  write(path: string, text: string): void;
  replace(path: string, old: string, now: string): void;
  remove(path?: string): void;
}

export function temporaryProject(files: Readonly<Record<string, string>> = SHOP): TemporaryProject {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'toolwright-')));
  const root = join(parent, 'shop');
  const read = (path: string): string => readFileSync(join(root, path), 'utf8');
  function write(path: string, text: string): void {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  for (const [path, text] of Object.entries(files)) write(path, text);
  return {
    root,
    read,
    write,
    replace(path, old, now) {
      if (!read(path).includes(old)) throw new Error(`${path} does not say ${old}`);
      write(path, read(path).replace(old, now));
    },
    remove: (path = '..') => rmSync(join(root, path), { recursive: true }),
  };
}
