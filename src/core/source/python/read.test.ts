import { expect, test } from 'vitest';
import { projectOf } from '../project';
import { readSource } from '../read';

const SERVER = 'from mcp.server import MCPServer\nfrom pydantic import Field\nmcp = MCPServer("x")\n';
const SCHEMA = '"input_schema": {"type": "object"}';

const read = (files) => readSource(projectOf(typeof files === 'string' ? { 'a.py': files } : files));
const pointers = ({ unread }) => unread.map(({ pointer }) => pointer);

test.each([
  ['"a" \'b\' r"\\d" "\\x41\\n"', 'ab\\dA\n'],
  ['f"{N // 4} {{x}} {2.0} é😀{WORD}"', '250 {x} 2.0 é😀w'],
  ['"%s and %d" % (WORD, N)', 'w and 1000'],
  ['"{} {k}".format(WORD, k=N)', 'w 1000'],
  ['", ".join(x.upper() for x in ["a", "b"] if x != "c")', 'A, B'],
  ['dedent("""\n    a\n      b\n    """).strip()', 'a\n  b'],
  ['{"k": "v"}.get("z", WORD) + "!"', 'w!'],
])('works out %s', async (code, description) => {
  const text = `from textwrap import dedent\nN = 1000\nWORD = "w"\nT = {"name": "a", "description": ${code}, ${SCHEMA}}`;
  for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    expect((await read(saved)).tools).toMatchObject([{ definition: { description }, unread: [], place: { line: 4 } }]);
  }
});

test('follows imports, and a helper of the project’s own', async () => {
  const { tools, missed } = await read({
    'src/app/__init__.py': '',
    'src/app/texts.py': 'PREFIX = "Depot: "',
    'src/app/base.py': `${SERVER}from . import texts\ndef add(text):\n  def wrap(fn):\n    mcp.add_tool(fn, description=texts.PREFIX + text)\n    return fn\n  return wrap`,
    'src/app/tools.py': 'from app.base import add\n# A tool.\n@add("weighs.")\ndef weigh(kg: int = 1): ...',
  });
  expect(missed).toEqual([]);
  expect(tools).toMatchObject([{ name: 'weigh', definition: { description: 'Depot: weighs.' }, unread: [] }]);
  expect(tools[0].placeOf(['input_schema', 'properties', 'kg'])).toMatchObject({ file: 'src/app/tools.py', line: 4 });
});

test('reads what is bound to a LangChain model as `bind_tools` does', async () => {
  const { tools, missed } = await read(`from typing import TypedDict
from pydantic import BaseModel
from langgraph.prebuilt import ToolNode
class Find(BaseModel):
  "Finds."
class Add(TypedDict):
  a: int
def halve(a: int):
  """Halves.

  Args:
    a: Even.
  """
ToolNode(tools=[halve])
def node(model): model.bind_tools([Find, Add, halve])`);
  expect(missed).toEqual([]);
  expect(tools.map((tool) => [tool.name, tool.definition.description, pointers(tool)])).toEqual([
    ['Find', 'Finds.', []],
    ['Add', '', ['/input_schema']],
    ['halve', 'Halves.', []],
  ]);
});

test('finds tools in functions and classes that nothing calls', async () => {
  const { tools, missed } = await read(`from mcp.types import Tool
class Base:
    def __init__(self, name): self.name = name
    def describe(self): return Tool(name=self.name, description=self.TEXT, inputSchema={"type": "object"})
class Weigh(Base):
    TEXT = "Weighs."
    def __init__(self): super().__init__("weigh")`);
  expect(missed).toEqual([]);
  expect(tools).toMatchObject([{ name: 'weigh', definition: { description: 'Weighs.' }, unread: [] }]);
});

test.each([
  ['@mcp.tool(description=load())\ndef a(): ...', '/description'],
  ['D = "a"\nif os.name: D = "b"\n@mcp.tool(description=D)\ndef a(): ...', '/description'],
  ['D = "a"\nfor x in xs(): D += "b"\n@mcp.tool(description=D)\ndef a(): ...', '/description'],
  ['D = "a"\ndef f():\n  global D\n  D = "b"\n@mcp.tool(description=D)\ndef a(): ...', '/description'],
  ['import os\n@mcp.tool(name=os.getenv("N", "a"))\ndef a(): ...', '/name'],
  ['from lib import Id\n@mcp.tool()\ndef a(x: Id): ...', '/input_schema/properties/x'],
  ['from lib import guard\n@mcp.tool()\n@guard\ndef a(): ...', ''],
  ['@mcp.tool(**options)\ndef a(): ...', ''],
  ['@mcp.tool()\ndef a(): ...\nfor t in mcp._tool_manager.list_tools(): slim(t.parameters)', '/input_schema'],
  [`T = {"name": "a", ${SCHEMA}}\ndef later(): T["description"] = "b"`, '/description'],
  [`import lib\nT = {"name": "a", ${SCHEMA}}\nlib.tighten(T["input_schema"])`, '/input_schema'],
])('marks what only running would tell: %j', async (code, pointer) => {
  expect((await read(SERVER + code)).tools.map(pointers)).toEqual([[pointer]]);
});

test('reads a docstring as the project’s FastMCP does, and says when that is left open', async () => {
  const code =
    'from fastmcp import FastMCP\nm = FastMCP()\n@m.tool\ndef a(x: int):\n  """A.\n\n  Args:\n    x: B.\n  """';
  const on = async (range) => (await read({ 'a.py': code, 'requirements.txt': `fastmcp${range}` })).tools[0];
  expect(await on('==2.14.7')).toMatchObject({ definition: { description: 'A.\n\nArgs:\n  x: B.' }, unread: [] });
  expect(await on('>=4')).toMatchObject({ definition: { description: 'A.' }, unread: [] });
  expect(pointers(await on('>=2'))).toEqual(['/description']);
});

test.each([
  `${SERVER}mcp.add_tool(find())`,
  `${SERVER}for name in names():\n  @mcp.tool(name=name)\n  def a(): ...`,
  'ALL = []\ndef tool(fn):\n  ALL.append(fn)\n  return fn\n@tool\ndef a(): ...',
  'tools = [1, 2',
])('reports what it cannot read: %j', async (code) => {
  expect(await read(code)).toMatchObject({ tools: [], missed: [{ place: { file: 'a.py' } }] });
});

test('a mounted server’s tools take its prefix', async () => {
  const { tools } = await read(`from fastmcp import FastMCP
class Server(FastMCP):
    def tool(self, **options): return super().tool(**options)
depot = Server()
@depot.tool()
def weigh(): ...
FastMCP().mount(depot, namespace="depot")`);
  expect(tools.map(({ name }) => name)).toEqual(['depot_weigh']);
});

test('a name and a description are not a tool', async () => {
  const { tools, missed } = await read('"""Tools."""\nA = {"name": "a", "description": "b", "parameters": {"k": 1}}');
  expect([...tools, ...missed]).toEqual([]);
});

test.each([
  ['doubling', `s = "ab"\n${'s = s + s\n'.repeat(80)}`],
  ['shared lists', `a = [1]\n${'a = [a, a]\n'.repeat(80)}U = {"name": "b", "input_schema": {"enum": a}}`],
  ['recursion', 'def f(x): return [f(x), f(x), f(x)]\nf([1])'],
  ['loops', `a = [${'1,'.repeat(99)}]\nb = [0 for i in a for j in a for k in a for l in a for m in a]`],
  ['unions', `A = int\n${'A = A | A\n'.repeat(80)}${SERVER}@mcp.tool()\ndef b(x: A): ...`],
])('%s without end costs only itself', async (_, code) => {
  const { tools } = await read(`${code}\nT = {"name": "a", ${SCHEMA}}`);
  expect(tools.map(({ name }) => name)).toContain('a');
});

test('reads a notebook past its magics and broken cells', async () => {
  const cell = (cell_type, ...source) => ({ cell_type, source });
  const cells = [
    cell('code', '%pip install anthropic\n', 'TEXT = "Weighs."'),
    cell('markdown', 'tools = ['),
    cell('code', 'help?'),
    cell('code', `tools = [{"name": "a", "description": TEXT, ${SCHEMA}}]`),
  ];
  const { tools, missed } = await read({ 'a.ipynb': JSON.stringify({ cells }, null, 1) });
  expect(missed).toEqual([]);
  expect(tools).toMatchObject([{ definition: { description: 'Weighs.' }, unread: [], place: { line: 25 } }]);
});

test('a change made from a file that never mentions tools is seen', async () => {
  const project = projectOf({
    'a.py': 'A = {"name": "a", "description": "D", "input_schema": {"type": "object"}}',
    'b.py': 'from a import A\nA["description"] = "E"',
  });
  expect((await readSource(project)).tools).toMatchObject([{ definition: { description: 'E' } }]);
});

const WEIGH = 'def weigh(kg: int):\n  "Weighs."\n';

test.each([
  ['from anthropic.lib.tools import BetaFunctionTool\nBetaFunctionTool(weigh)', []],
  ['from langgraph.prebuilt import create_react_agent\ndef agent(model): create_react_agent(model, [weigh])', []],
  ['from langchain.tools import tool\nclass weigh(BaseModel): "Weighs."\nmodel.bind_tools([tool(weigh)])', ['']],
  ['from langchain.tools import tool\nmade = tool("weigh")(weigh)\nmade.description = "Other."', ['']],
  [
    'from langchain.tools import BaseTool\nclass W(BaseTool):\n  name = "weigh"\n  description = "Weighs."\n  def __init__(self): super().__init__(name=n)\n  def _run(self): ...',
    [''],
  ],
  ['from pydantic_ai import Tool\nTool.from_schema(f, "weigh", "Weighs.", {"type": "object", "properties": {}})', []],
  ['from pydantic_ai import FunctionToolset\nFunctionToolset([weigh]).prefixed("depot")', ['']],
])('reads %j', async (code, unread) => {
  const { tools } = await read(WEIGH + code);
  expect(tools.map((tool) => [tool.name, tool.definition.description, pointers(tool)])).toEqual([
    ['weigh', 'Weighs.', unread],
  ]);
});

test.each(['create_retriever_tool(r, "a", "D")', 'chain.as_tool(name="a")', 'FastMCP.from_openapi(spec)'])(
  '%s is reported',
  async (code) => {
    expect(await read(code)).toMatchObject({ tools: [], missed: [{ place: { line: 1 } }] });
  },
);

test('a docstring in another style than Pydantic AI is told is in doubt', async () => {
  const { tools } = await read(`from pydantic_ai import Tool
def weigh(kg: int):
  """Weighs.

  :param kg: Kilos.
  """
Tool(weigh, docstring_format="google")
Tool(weigh, name="other", docstring_format="sphinx")`);
  expect(tools.map(pointers)).toEqual([['/description'], []]);
});
