import { isCustomTool } from '../../claude/tool-fields';
import type { JsonObject } from '../../document/json';
import { lossesOf, toolName } from '../../formats/losses';
import type { Exported, ExportInput } from '../../formats/types';
import { camelCase, type Names, pascalCase } from '../names';
import { MAX_TURNS, type Program, programOf, unhandledTools, WHY_AUTO } from '../program';
import { bracketed, indented, lines, literal, sourceFile, stacked } from '../syntax';
import { ajvLosses, checker } from './checker';
import { CLIENT, firstMessages, fixedMembers, header, placeholderBody } from './parts';
import { javaScriptLosses, newScope, TYPESCRIPT } from './syntax';
import { typesFor } from './types';

interface ToolCode {
  readonly constant: string;
  readonly declarations: readonly string[];
  /** Its case in the switch that runs calls. Anthropic-defined tools have none. */
  readonly dispatch?: string;
}

/** The `typescript` export: the definitions as they are, with a loop written out in full. */
export function writeTypeScript(input: ExportInput): Exported {
  const program = programOf(input);
  // The prefix of the SDK's types. Tools that need a beta header exist only in the beta ones.
  const sdk = program.betas.length > 0 ? 'Anthropic.Beta.Beta' : 'Anthropic.';
  const names = newScope();
  const tools = input.tools.map((tool) => toolCode(tool, sdk, names));
  const cases = tools.flatMap(({ dispatch }) => dispatch ?? []);
  const constants = tools.map(({ constant }) => constant);
  const imports = [
    'import Anthropic from "@anthropic-ai/sdk";',
    cases.length > 0 && 'import { Ajv2020 } from "ajv/dist/2020.js";',
  ] as const;

  const parts = [
    lines(header('ajv'), ...imports),
    `const MAX_TURNS = ${MAX_TURNS};`,
    ...tools.flatMap(({ declarations }) => declarations),
    `export const tools: ${sdk}ToolUnion[] = ${bracketed(TYPESCRIPT, '[', constants, ']')};`,
    cases.length > 0 && checker(input.tools, `${sdk}Tool`, 'input_schema'),
    dispatcher(cases, program, sdk),
    answerer(program, sdk),
    main(program, sdk),
    'void main();',
  ];
  const losses = input.tools.flatMap((tool) => lossesOf(tool, [...javaScriptLosses(tool), ...ajvLosses(tool)]));
  return { text: sourceFile(parts, '\n\n'), losses: [...program.losses, ...unhandledTools(input.tools), ...losses] };
}

function toolCode(tool: JsonObject, sdk: string, names: Names): ToolCode {
  const name = toolName(tool);
  const constant = names.claim(camelCase(`${name} tool`));
  const definition = (type: string): string =>
    `export const ${constant}: ${sdk}${type} = ${literal(TYPESCRIPT, tool)};`;
  if (!isCustomTool(tool)) return { constant, declarations: [definition('ToolUnion')] };

  const inputType = names.claim(pascalCase(`${name} input`));
  const handler = names.claim(camelCase(`run ${name}`));
  const implementation = `async function ${handler}(input: ${inputType}): Promise<string> ${placeholderBody(name)}`;
  return {
    constant,
    declarations: [definition('Tool'), ...typesFor(name, inputType, tool.input_schema, names), implementation],
    dispatch: `case ${TYPESCRIPT.quote(name)}:\n  return ${handler}(checked<${inputType}>(${constant}, block.input));`,
  };
}

function dispatcher(cases: readonly string[], { hasToolset }: Program, sdk: string): string {
  const fallback = 'default:\n  throw new Error(`There is no code for the tool ${block.name}.`);';
  return lines(
    `async function runTool(block: ${sdk}ToolUseBlock): Promise<string> {`,
    hasToolset &&
      '  if (block.toolset_name) throw new Error(`There is no code for the toolset ${block.toolset_name}.`);',
    '  switch (block.name) {',
    indented([...cases, fallback].join('\n'), '    '),
    '  }',
    '}',
  );
}

function answerer({ hasToolset }: Program, sdk: string): string {
  const toolset = hasToolset ? ', toolset_name: block.toolset_name' : '';
  return `/** Every call needs a result. A failure goes back as one too, so that Claude can put it right. */
async function answer(block: ${sdk}ToolUseBlock): Promise<${sdk}ToolResultBlockParam> {
  const result = { type: "tool_result", tool_use_id: block.id${toolset} } as const;
  try {
    return { ...result, content: await runTool(block) };
  } catch (error) {
    return { ...result, content: String(error), is_error: true };
  }
}`;
}

function main(program: Program, sdk: string): string {
  const { betas, toolChoice, laterChoice, mustStream, keepsContainer } = program;
  const choice = toolChoice && literal(TYPESCRIPT, toolChoice);
  const members = [
    ...fixedMembers(program),
    ...(choice ? [`tool_choice: ${laterChoice ? 'toolChoice' : choice}`] : []),
    ...(keepsContainer ? ['container'] : []),
    'messages',
  ];
  const call = `client.${betas.length > 0 ? 'beta.' : ''}messages.${mustStream ? 'stream' : 'create'}`;
  const turn = lines(
    `const response: ${sdk}Message = await ${call}(${stacked(TYPESCRIPT, '{', members, '}')})${mustStream ? '.finalMessage()' : ''};`,
    'messages.push({ role: "assistant", content: response.content });',
    keepsContainer && 'container = response.container?.id ?? container;',
    `
const results: ${sdk}ToolResultBlockParam[] = [];
for (const block of response.content) {
  if (block.type === "text") console.log(block.text);
  // After any other stop reason, a call's input may have been cut off.
  if (block.type === "tool_use" && response.stop_reason === "tool_use") results.push(await answer(block));
}

if (results.length > 0) {
  messages.push({ role: "user", content: results });
} else if (response.stop_reason !== "pause_turn") {
  if (response.stop_reason !== "end_turn") console.error(\`Stopped early: \${response.stop_reason}\`);
  return;
}`,
    laterChoice && `// ${WHY_AUTO}\ntoolChoice = ${literal(TYPESCRIPT, laterChoice)};`,
  );
  const body = lines(
    CLIENT,
    `const messages: ${sdk}MessageParam[] = ${firstMessages(program)};`,
    laterChoice && `let toolChoice: ${sdk}ToolChoice = ${choice};`,
    keepsContainer && 'let container: string | undefined;',
    '',
    `for (let turn = 0; turn < MAX_TURNS; turn++) {\n${indented(turn, '  ')}\n}`,
    'console.error(`Stopped after ${MAX_TURNS} turns.`);',
  );
  return `async function main(): Promise<void> {\n${indented(body, '  ')}\n}`;
}
