import fc from 'fast-check';
import { expect, test } from 'vitest';
import { projectOf } from '../project';
import { readSource } from '../read';
import { planWrite } from '../write';

const SERVER = 'from mcp.server import MCPServer\nmcp = MCPServer("x")\n';
const SEEDED = { seed: 12, numRuns: 150 };

async function written(code, change, path = 'a.py') {
  const project = projectOf({ [path]: code });
  const [{ definition: base }] = (await readSource(project)).tools;
  const edited = structuredClone(base);
  change(edited, edited.input_schema.properties);
  const { files, left } = await planWrite(project, [{ base, edited }]);
  return { text: files[0]?.after ?? code, left, edited };
}

const awkward = fc
  .array(fc.constantFrom('"', "'", '"""', '\\', '{', '}', '`', '\n', '\r', ' ', 'd', 'n', 'word', '😀', '\0', '#'))
  .map((parts) => parts.join(''));
const spellings = fc.constantFrom(
  '"a word"',
  "'a \\d word'",
  'r"a \\d word"',
  'f"a {{word}}"',
  '"""a\r\n  word"""',
  "r'''a word'''",
  '("a "  # why\n "word "\n \'more\')',
  '"""\\\na word"""',
  '""',
);

test('any text can be written into any string', async () => {
  const property = fc.asyncProperty(spellings, awkward, awkward, fc.boolean(), async (string, start, end, keeps) => {
    const code = `T = {"name": "a", "description": ${string}, "input_schema": {}}  # end`;
    const { text, left, edited } = await written(code, (tool) => {
      tool.description = start + (keeps ? tool.description : '') + end;
    });
    expect(left).toEqual([]);
    expect((await readSource(projectOf({ 'a.py': text }))).tools[0].definition).toEqual(edited);
  });
  await fc.assert(property, SEEDED);
});

test('a dict takes any edit', async () => {
  const code = `T = {\n  'name': 'a',  # kept\n  'input_schema': {'properties': {'x': {'enum': [1, (2)]}, 'y': {}}, 'required': ['x']},\n}`;
  const value = fc.oneof(awkward, fc.constantFrom(null, true, -1.5, [], ['x', 'y'], { type: 'string' }));
  const changes = fc.array(
    fc.tuple(fc.nat(2), fc.constantFrom('x', 'y', 'z', 'required', 'enum'), fc.option(value, { nil: undefined })),
    { maxLength: 4 },
  );
  const property = fc.asyncProperty(changes, async (list) => {
    const { text, left } = await written(code, (tool, properties) => {
      const targets = [tool.input_schema, properties, properties.x];
      for (const [target, key, next] of list) {
        if (next === undefined) delete targets[target][key];
        else targets[target][key] = next;
      }
    });
    expect(left).toEqual([]);
    expect(text).toContain("'name': 'a',  # kept\n");
  });
  await fc.assert(property, SEEDED);
});

test('adds descriptions where the MCP SDK reads them, with the imports that they need', async () => {
  const code = `from pydantic import Field\n${SERVER}@mcp.tool()\ndef a(x: int, y: int = Field(1)):\n    # Why.\n    pass\n`;
  const { text } = await written(code, (tool, { x, y }) => {
    [tool.description, x.description, y.description] = ['Adds.', 'One.', 'Two.'];
  });
  expect(text).toContain('from typing import Annotated\n');
  expect(text).toContain(
    'def a(x: Annotated[int, Field(description="One.")], y: int = Field(1, description="Two.")):\n    """Adds."""\n    # Why.\n',
  );
});

test('keeps a docstring’s indentation, and adds to its Args', async () => {
  const head = 'from anthropic import beta_tool\n@beta_tool\ndef a(x: int, y: int):\n';
  const { text } = await written(`${head}    """Adds.\n\n    Args:\n        x: One.\n    """\n`, (tool, { x, y }) => {
    [tool.description, x.description, y.description] = ['Adds.\n\nExactly.', 'One,\nor so.', 'Two.'];
  });
  expect(text).toBe(
    `${head}    """Adds.\n\n    Exactly.\n\n    Args:\n        x: One,\n            or so.\n        y: Two.\n    """\n`,
  );
});

test('a paragraph can be added anywhere in a docstring', async () => {
  const code =
    'from anthropic import beta_tool\n@beta_tool\ndef a():\n    """One.\n\n    Two.\n\n    Three.\n    """\n';
  for (const at of [0, 1, 2, 3]) {
    const { left } = await written(code, (tool) => {
      tool.description = tool.description.split('\n\n').toSpliced(at, 0, 'New words.').join('\n\n');
    });
    expect(left).toEqual([]);
  }
});

test('leaves a changed type, with its place and the code to use', async () => {
  const { left } = await written(`${SERVER}@mcp.tool()\ndef a(x: int): ...`, (_, { x }) => {
    x.type = 'string';
  });
  expect(left).toMatchObject([{ places: [{ line: 4 }], code: 'x: str' }]);
});

test('offers no code for removing a title that Pydantic adds', async () => {
  const server = 'from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("x")\n';
  const { left } = await written(`${server}@mcp.tool()\ndef a(x: int): ...`, (_, { x }) => {
    delete x.title;
  });
  expect(left.map(({ reason, code }) => code ?? reason)).toEqual([expect.stringContaining('Pydantic adds this')]);
});

test('edits a notebook line by line', async () => {
  const notebook = (...source) => JSON.stringify({ cells: [{ cell_type: 'code', source }] }, null, 1);
  const [start, end] = ['T = {"name": "a", "description": """A é.', '""", "input_schema": {}}'];
  const { text } = await written(notebook(start + end), (tool) => (tool.description += '\nB \\.'), 'a.ipynb');
  expect(text).toBe(notebook(`${start}\n`, `B \\\\.${end}`));
});

test('finds the text of a tool that only a running server could list', async () => {
  const code =
    'class Weigh(Plugin):\n    def run(self, kg):\n        """Weighs.\n\n        Args:\n            kg: Kilos.\n        """\n';
  const tool = (description, kg) => ({
    name: 'weigh',
    description,
    input_schema: { properties: { kg: { description: kg } } },
  });
  const edits = [{ base: tool('Weighs.', 'Kilos.'), edited: tool('Weighs it.', 'In kilos.') }];
  const { files } = await planWrite(projectOf({ 'a.py': code }), edits);
  expect(files[0].after).toBe(code.replace('Weighs.', 'Weighs it.').replace('Kilos.', 'In kilos.'));
});
