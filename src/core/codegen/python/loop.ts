import { isCustomTool } from '../../claude/tool-fields';
import type { JsonObject } from '../../document/json';
import { lossesOf, toolName } from '../../formats/losses';
import type { Exported, ExportInput } from '../../formats/types';
import { type Names, snakeCase } from '../names';
import { MAX_TURNS, type Program, programOf, unhandledTools, WHY_AUTO } from '../program';
import { bracketed, indented, lines, literal, sourceFile, stacked } from '../syntax';
import { type Checker, checkerFor, checkerLosses } from './checker';
import { CLIENT, ENTRY_POINT, firstMessages, fixedArguments, header, PLACEHOLDER_BODY } from './parts';
import { newScope, PYTHON } from './syntax';

interface ToolCode {
  readonly constant: string;
  readonly declarations: readonly string[];
  /** Its entry in the table that runs calls. Anthropic-defined tools have none. */
  readonly handler?: string;
}

/** The `python` export: the definitions as they are, with a loop written out in full. */
export function writePython(input: ExportInput): Exported {
  const program = programOf(input);
  // The prefix of the SDK's types. Tools that need a beta header exist only in the beta ones.
  const sdk = program.betas.length > 0 ? 'Beta' : '';
  const names = newScope();
  const tools = input.tools.map((tool) => toolCode(tool, sdk, names));
  const constants = tools.map(({ constant }) => constant);
  const handlers = tools.flatMap(({ handler }) => handler ?? []);
  const checker = checkerFor(input.tools);

  const parts = [
    lines(header('jsonschema'), imports(program, sdk, checker), '', `MAX_TURNS = ${MAX_TURNS}`),
    ...tools.flatMap(({ declarations }) => declarations),
    lines(
      `TOOLS: list[${sdk}ToolUnionParam] = ${bracketed(PYTHON, '[', constants, ']')}`,
      `HANDLERS = ${bracketed(PYTHON, '{', handlers, '}')}`,
    ),
    checker.code,
    dispatcher(program, sdk),
    answerer(program, sdk),
    main(program, sdk),
    ENTRY_POINT,
  ];
  const losses = input.tools.flatMap((tool) => lossesOf(tool, checkerLosses(tool)));
  return { text: sourceFile(parts, '\n\n\n'), losses: [...program.losses, ...unhandledTools(input.tools), ...losses] };
}

function imports({ laterChoice }: Program, sdk: string, checker: Checker): string {
  const types = [
    'MessageParam',
    ...(laterChoice ? ['ToolChoiceParam'] : []),
    'ToolParam',
    'ToolResultBlockParam',
    'ToolUnionParam',
    'ToolUseBlock',
  ].map((type) => sdk + type);
  return lines(
    'import sys',
    checker.standardImport,
    'from typing import Any',
    '',
    'import anthropic',
    `from anthropic.types${sdk && '.beta'} import ${stacked(PYTHON, '(', types, ')')}`,
    checker.libraryImport,
  );
}

function toolCode(tool: JsonObject, sdk: string, names: Names): ToolCode {
  const name = toolName(tool);
  const constant = names.claim(snakeCase(`${name} tool`).toUpperCase());
  const definition = (type: string): string => `${constant}: ${sdk}${type} = ${literal(PYTHON, tool)}`;
  if (!isCustomTool(tool)) return { constant, declarations: [definition('ToolUnionParam')] };

  const handler = names.claim(snakeCase(`run ${name}`));
  return {
    constant,
    declarations: [definition('ToolParam'), `def ${handler}(arguments: dict[str, Any]) -> str:\n${PLACEHOLDER_BODY}`],
    handler: `${PYTHON.quote(name)}: (${constant}, ${handler})`,
  };
}

function dispatcher({ hasToolset }: Program, sdk: string): string {
  return `def run_tool(block: ${sdk}ToolUseBlock) -> str:
    if ${hasToolset ? 'block.toolset_name or ' : ''}block.name not in HANDLERS:
        raise ValueError(f"There is no code for the tool {block.name}.")
    tool, handler = HANDLERS[block.name]
    check(tool["input_schema"], block.input)
    return handler(block.input)`;
}

function answerer({ hasToolset }: Program, sdk: string): string {
  return lines(
    `def answer(block: ${sdk}ToolUseBlock) -> ${sdk}ToolResultBlockParam:`,
    '    """Every call needs a result. A failure goes back as one too, so that Claude can put it right."""',
    `    result: ${sdk}ToolResultBlockParam = {"type": "tool_result", "tool_use_id": block.id}`,
    hasToolset && '    if block.toolset_name:\n        result["toolset_name"] = block.toolset_name',
    '    try:',
    '        return {**result, "content": run_tool(block)}',
    '    except Exception as error:',
    '        return {**result, "content": f"{type(error).__name__}: {error}", "is_error": True}',
  );
}

function main(program: Program, sdk: string): string {
  const { toolChoice, laterChoice, mustStream, keepsContainer } = program;
  const choice = toolChoice && literal(PYTHON, toolChoice);
  const given = [
    ...fixedArguments(program),
    ...(choice ? [`tool_choice=${laterChoice ? 'tool_choice' : choice}`] : []),
    ...(keepsContainer ? ['container=container'] : []),
    'messages=messages',
  ];
  const call = `client.${sdk && 'beta.'}messages.${mustStream ? 'stream' : 'create'}${stacked(PYTHON, '(', given, ')')}`;
  const turn = lines(
    mustStream ? `with ${call} as stream:\n    response = stream.get_final_message()` : `response = ${call}`,
    'messages.append({"role": "assistant", "content": response.content})',
    keepsContainer && 'if response.container:\n    container = response.container.id',
    `
results: list[${sdk}ToolResultBlockParam] = []
for block in response.content:
    if block.type == "text":
        print(block.text)
    # After any other stop reason, a call's input may have been cut off.
    elif block.type == "tool_use" and response.stop_reason == "tool_use":
        results.append(answer(block))

if results:
    messages.append({"role": "user", "content": results})
elif response.stop_reason != "pause_turn":
    if response.stop_reason != "end_turn":
        print(f"Stopped early: {response.stop_reason}", file=sys.stderr)
    return`,
    laterChoice && `# ${WHY_AUTO}\ntool_choice = ${literal(PYTHON, laterChoice)}`,
  );
  const body = lines(
    CLIENT,
    `messages: list[${sdk}MessageParam] = ${firstMessages(program)}`,
    laterChoice && `tool_choice: ${sdk}ToolChoiceParam = ${choice}`,
    keepsContainer && 'container: str | anthropic.Omit = anthropic.omit',
    '',
    `for _ in range(MAX_TURNS):\n${indented(turn, PYTHON.indent)}`,
    'print(f"Stopped after {MAX_TURNS} turns.", file=sys.stderr)',
  );
  return `def main() -> None:\n${indented(body, PYTHON.indent)}`;
}
