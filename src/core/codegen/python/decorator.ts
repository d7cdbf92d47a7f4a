import { isCustomTool } from '../../claude/tool-fields';
import { entriesOf, type Json, type JsonObject } from '../../document/json';
import { lossesOf, toolName } from '../../formats/losses';
import type { Exported, ExportInput, Loss } from '../../formats/types';
import { Names, snakeCase } from '../names';
import { helperOptions, MAX_TURNS, type Program, programOf, unhandledTools, WHY_AUTO, WHY_NO_THREAD } from '../program';
import { type Field, type ObjectForm, resolved, type Shape } from '../shape/forms';
import { readInputShape } from '../shape/read';
import { bracketed, indented, lines, literal, sourceFile, stacked } from '../syntax';
import { Imports } from './imports';
import { CLIENT, depthLosses, ENTRY_POINT, firstMessages, fixedArguments, header, PLACEHOLDER_BODY } from './parts';
import { isIdentifier, newScope, PYTHON } from './syntax';
import { AnnotationWriter } from './types';

/** Pydantic reads types recursively, and Python's stack is short. */
const MAX_DEPTH = 40;

const DERIVED: readonly Loss[] = [
  { message: 'The SDK derives each schema from the signature, so what it sends is worded differently and has titles.' },
  {
    message:
      'Pydantic refuses an integer that is written as 2.0, and lets $ in a pattern match before a last line break.',
  },
];

interface ToolCode {
  readonly identifier: string;
  readonly declarations: readonly string[];
  readonly losses: readonly Loss[];
}

/** The `python-decorator` export: each schema as a function's signature, with the SDK's tool runner as the loop. */
export function writeDecorator(input: ExportInput): Exported {
  const program = programOf(input);
  const names = newScope();
  const imports = new Imports();
  const tools = input.tools.map((tool) => toolCode(tool, names, imports));
  const identifiers = tools.map(({ identifier }) => identifier);

  const parts = [
    lines(header('"pydantic>=2.14"'), imports.statements()),
    ...tools.flatMap(({ declarations }) => declarations),
    `TOOLS = ${bracketed(PYTHON, '[', identifiers, ']')}`,
    main(program),
    ENTRY_POINT,
  ];
  const losses = [...program.losses, ...unhandledTools(input.tools), ...tools.flatMap((tool) => tool.losses)];
  return {
    text: sourceFile(parts, '\n\n\n'),
    losses: input.tools.some(isCustomTool) ? [...DERIVED, ...losses] : losses,
  };
}

function toolCode(tool: JsonObject, names: Names, imports: Imports): ToolCode {
  const name = toolName(tool);
  if (!isCustomTool(tool)) {
    const identifier = names.claim(snakeCase(`${name} tool`).toUpperCase());
    return { identifier, declarations: [`${identifier} = ${literal(PYTHON, tool)}`], losses: [] };
  }

  const identifier = names.claim(snakeCase(name));
  const shape = readInputShape(tool.input_schema);
  const types = new AnnotationWriter(name, shape, names, imports);
  const { options, leftOut } = helperOptions(tool);
  // The description is an option and not a docstring, from which the SDK would cut sections such as "Returns:".
  const given = entriesOf({ ...(identifier !== name && { name }), ...options }).map(
    ([key, value]) => `${key}=${literal(PYTHON, value)}`,
  );
  const decorator = `@${imports.use('beta_tool')}${given.length > 0 ? bracketed(PYTHON, '(', given, ')') : ''}`;
  const signature = bracketed(PYTHON, `def ${identifier}(`, parametersOf(shape.root, types, imports), ') -> str:');
  const { title: _, ...rootNotes } = shape.root.notes;
  const dropped =
    Object.keys(rootNotes).length > 0 ? ['A signature has no place for other keywords at the root of the schema.'] : [];
  return {
    identifier,
    declarations: [...types.declarations, lines(decorator, signature, PLACEHOLDER_BODY)],
    losses: lossesOf(tool, [...types.differences, ...dropped, ...leftOut, ...depthLosses(tool, MAX_DEPTH)]),
  };
}

function parametersOf({ fields, rest }: ObjectForm, types: AnnotationWriter, imports: Imports): string[] {
  const names = new Names(fields.map(({ key }) => key));

  function parameter({ key, shape, required }: Field): string {
    const { default: fallback, ...notes } = shape.notes;
    const hasDefault = !required && fallback !== undefined && isPlainDefault(fallback, shape);
    // Unlike None, MISSING lets a parameter be left out without also letting it be null.
    const absent = required || hasDefault ? undefined : imports.use('MISSING');
    const own = types.annotation(hasDefault ? { ...shape, notes } : shape, key);
    const type = absent && own !== 'object' ? `${own} | ${absent}` : own;
    const value = hasDefault ? literal(PYTHON, fallback) : absent;
    const assignment = value === undefined ? '' : ` = ${value}`;
    if (isIdentifier(key)) return `${key}: ${type}${assignment}`;
    const word = snakeCase(key, 'value');
    const name = names.claim(isIdentifier(word) ? word : `${word}_`);
    return `${name}: ${types.annotated(type, [`alias=${PYTHON.quote(key)}`])}${assignment}`;
  }

  const named = fields.length > 0 ? ['*', ...fields.map(parameter)] : [];
  // Without this the SDK would close the schema, and refuse keys that it allows.
  const others = rest.kind === 'never' ? [] : [`**${names.claim('other')}: ${types.annotation(rest, 'other')}`];
  return [...named, ...others];
}

/** Whether a default is a scalar of the parameter's own type, and so can stand in a signature. */
function isPlainDefault(value: Json, given: Shape): boolean {
  const shape = resolved(given);
  if (shape.kind === 'union') {
    return shape.members.some((member) => member.kind !== 'reference' && isPlainDefault(value, member));
  }
  if (shape.kind === 'literal') return shape.values.includes(value);
  if (shape.kind === 'integer') return typeof value === 'bigint' || Number.isSafeInteger(value);
  return value === null ? shape.kind === 'null' : typeof value !== 'object' && shape.kind === typeof value;
}

function main(program: Program): string {
  const { toolChoice, laterChoice, mustStream } = program;
  const given = [
    ...fixedArguments(program),
    ...(toolChoice ? [`tool_choice=${literal(PYTHON, toolChoice)}`] : []),
    `messages=${firstMessages(program)}`,
    `max_iterations=${MAX_TURNS}`,
    `# ${WHY_NO_THREAD}\nthread=False`,
    ...(mustStream ? ['stream=True'] : []),
  ];
  const turn = lines(
    mustStream && 'message = stream.get_final_message()',
    'for block in message.content:',
    '    if block.type == "text":',
    '        print(block.text)',
    laterChoice &&
      `# ${WHY_AUTO}\nrunner.set_messages_params(lambda params: {**params, "tool_choice": ${literal(PYTHON, laterChoice)}})`,
  );
  const body = lines(
    CLIENT,
    '# The runner checks each call against its signature, and returns a failure to Claude as is_error.',
    `runner = client.beta.messages.tool_runner${stacked(PYTHON, '(', given, ')')}`,
    '',
    `for ${mustStream ? 'stream' : 'message'} in runner:\n${indented(turn, PYTHON.indent)}`,
    'if message.stop_reason != "end_turn":',
    '    print(f"Stopped early: {message.stop_reason}", file=sys.stderr)',
  );
  return `def main() -> None:\n${indented(body, PYTHON.indent)}`;
}
