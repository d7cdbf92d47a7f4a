import { lossesOf, toolName } from '../../formats/losses';
import type { Exported, ExportInput } from '../../formats/types';
import { camelCase, type Names, pascalCase } from '../names';
import { PLACEHOLDER_RESULT } from '../program';
import { SERVER_NAME, type ServedTool, serverOf, WHY_NO_PRINTING } from '../server';
import { bracketed, indented, lines, literal, sourceFile } from '../syntax';
import { ajvLosses, checker } from './checker';
import { javaScriptLosses, newScope, TYPESCRIPT } from './syntax';
import { typesFor } from './types';

const HEADER = `// npm install @modelcontextprotocol/server ajv
// npx tsx server.ts
// ${WHY_NO_PRINTING}
import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";`;

const MAIN = `serveStdio(() => {
  const server = new Server({ name: "${SERVER_NAME}", version: "1.0.0" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({ tools }));
  server.setRequestHandler("tools/call", async ({ params }): Promise<CallToolResult> => {
    if (!tools.some(({ name }) => name === params.name)) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, \`There is no tool \${params.name}.\`);
    }
    try {
      const result = await runTool(params.name, params.arguments ?? {});
      if (typeof result === "string") return { content: [{ type: "text", text: result }] };
      return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: result };
    } catch (error) {
      // A failure goes back as a result, so that the model can put it right.
      return { content: [{ type: "text", text: String(error) }], isError: true };
    }
  });
  return server;
});`;

/** The `mcp-typescript` export: a server on standard input and output that lists the definitions as they are. */
export function writeTypeScriptServer(input: ExportInput): Exported {
  const { served, losses } = serverOf(input);
  const names = newScope();
  const tools = served.map((tool) => toolCode(tool, names));
  const definitions = served.map(({ definition }) => definition);
  const cases = [
    ...tools.map(({ dispatch }) => dispatch),
    'default:\n  throw new Error(`There is no code for the tool ${name}.`);',
  ];
  const parts = [
    lines(HEADER, tools.length > 0 && 'import { Ajv2020 } from "ajv/dist/2020.js";'),
    ...tools.flatMap(({ declarations }) => declarations),
    `export const tools: Tool[] = ${bracketed(
      TYPESCRIPT,
      '[',
      tools.map(({ constant }) => constant),
      ']',
    )};`,
    tools.length > 0 && checker(definitions, 'Tool', 'inputSchema'),
    `async function runTool(name: string, input: unknown): Promise<unknown> {
  switch (name) {\n${indented(cases.join('\n'), '    ')}\n  }\n}`,
    MAIN,
  ];
  const own = served.flatMap(({ definition, listed }) =>
    lossesOf(definition, [...javaScriptLosses(listed), ...ajvLosses(definition)]),
  );
  return { text: sourceFile(parts, '\n\n'), losses: [...losses, ...own] };
}

function toolCode(
  { definition, listed, outputSchema }: ServedTool,
  names: Names,
): { constant: string; declarations: string[]; dispatch: string } {
  const name = toolName(definition);
  const constant = names.claim(camelCase(`${name} tool`));
  const inputType = names.claim(pascalCase(`${name} input`));
  const outputType = outputSchema?.type === 'object' && names.claim(pascalCase(`${name} output`));
  const handler = names.claim(camelCase(`run ${name}`));
  const placeholder = TYPESCRIPT.quote(PLACEHOLDER_RESULT);
  const declarations = [
    // A server may list fields that the SDK's type does not know.
    `export const ${constant} = ${literal(TYPESCRIPT, listed)} as Tool;`,
    ...typesFor(name, inputType, definition.input_schema, names),
    ...(outputType ? typesFor(`${name} output`, outputType, outputSchema, names) : []),
    `async function ${handler}(input: ${inputType}): Promise<${outputType || (outputSchema ? 'unknown' : 'string')}> {
  // TODO: do the work. Throw to tell the model that the call failed.
  console.error(${TYPESCRIPT.quote(name)}, input);
  ${outputSchema ? `throw new Error(${placeholder})` : `return ${placeholder}`};
}`,
  ];
  const dispatch = `case ${TYPESCRIPT.quote(name)}:\n  return ${handler}(checked<${inputType}>(${constant}, input));`;
  return { constant, declarations, dispatch };
}
