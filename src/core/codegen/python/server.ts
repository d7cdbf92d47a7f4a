import { entriesOf } from '../../document/json';
import { lossesOf, toolName } from '../../formats/losses';
import type { Exported, ExportInput } from '../../formats/types';
import { type Names, snakeCase } from '../names';
import { PLACEHOLDER_RESULT } from '../program';
import { SERVER_NAME, type ServedTool, serverOf, WHY_NO_PRINTING } from '../server';
import { bracketed, lines, literal, sourceFile } from '../syntax';
import { checkerFor, checkerLosses } from './checker';
import { newScope, PYTHON } from './syntax';

/** The SDK's models keep no others. */
const LISTED_FIELDS = 'name title description inputSchema outputSchema annotations icons _meta'.split(' ');

const MAIN = `async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
    return types.ListToolsResult(tools=[types.Tool.model_validate(tool) for tool, _ in HANDLERS.values()])


async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
    if params.name not in HANDLERS:
        raise MCPError(types.INVALID_PARAMS, f"There is no tool {params.name}.")
    tool, handler = HANDLERS[params.name]
    arguments = params.arguments or {}
    try:
        check(tool["inputSchema"], arguments)
        result = await handler(arguments)
        if isinstance(result, str):
            return types.CallToolResult(content=[types.TextContent(text=result)])
        return types.CallToolResult(content=[types.TextContent(text=json.dumps(result))], structured_content=result)
    except Exception as error:
        # A failure goes back as a result, so that the model can put it right.
        return types.CallToolResult(content=[types.TextContent(text=f"{type(error).__name__}: {error}")], is_error=True)


async def main() -> None:
    server = Server("${SERVER_NAME}", version="1.0.0", on_list_tools=list_tools, on_call_tool=call_tool)
    async with stdio_server() as (read, write):
        await server.run(read, write, server.create_initialization_options())


if __name__ == "__main__":
    asyncio.run(main())`;

/** The `mcp-python` export: a server on standard input and output that lists the definitions as they are. */
export function writePythonServer(input: ExportInput): Exported {
  const { served, losses } = serverOf(input);
  const names = newScope();
  const tools = served.map((tool) => toolCode(tool, names));
  const checker = checkerFor(served.map(({ definition }) => definition));
  const parts = [
    lines(
      `# pip install "mcp>=2" jsonschema\n# python server.py\n# ${WHY_NO_PRINTING}`,
      'import asyncio\nimport json',
      checker.standardImport,
      'from typing import Any\n',
      checker.libraryImport,
      'from mcp import MCPError, types\nfrom mcp.server import Server\nfrom mcp.server.stdio import stdio_server',
    ),
    ...tools.flatMap(({ declarations }) => declarations),
    `HANDLERS: dict[str, Any] = ${bracketed(
      PYTHON,
      '{',
      tools.map(({ handler }) => handler),
      '}',
    )}`,
    checker.code,
    MAIN,
  ];
  const own = served.flatMap(({ definition, listed }) => {
    const unknown = entriesOf(listed).filter(([field, value]) => value != null && !LISTED_FIELDS.includes(field));
    const dropped = unknown.map(
      ([field]) => `\`${field}\` is in the code, but the Python SDK may leave it out of the list.`,
    );
    return lossesOf(definition, [...checkerLosses(definition), ...dropped]);
  });
  return { text: sourceFile(parts, '\n\n\n'), losses: [...losses, ...own] };
}

function toolCode({ listed, outputSchema }: ServedTool, names: Names): { declarations: string[]; handler: string } {
  const name = toolName(listed);
  const constant = names.claim(snakeCase(`${name} tool`).toUpperCase());
  const handler = names.claim(snakeCase(`run ${name}`));
  const placeholder = PYTHON.quote(PLACEHOLDER_RESULT);
  const declarations = [
    `${constant}: dict[str, Any] = ${literal(PYTHON, listed)}`,
    `async def ${handler}(arguments: dict[str, Any]) -> ${outputSchema ? 'Any' : 'str'}:
    # TODO: do the work${outputSchema ? ', and return data that fits outputSchema' : ''}. Raise to tell the model that the call failed.
    ${outputSchema ? `raise NotImplementedError(${placeholder})` : `return ${placeholder}`}`,
  ];
  return { declarations, handler: `${PYTHON.quote(name)}: (${constant}, ${handler})` };
}
