import * as v from 'valibot';
import type { JsonObject } from '../document/json';
import { parseDocument } from '../document/parse';
import { check } from '../lint/check';
import type { Finding } from '../lint/rule';
import { numbered } from '../lint/target';
import { uniqueName } from '../words';

import { type Assistant, AssistError, ask, objectSchema, textSchema } from './ask';
import { nameOf, nearestTools, outlineOf } from './neighbours';

export interface Draft {
  readonly tool: JsonObject;
  /** Warnings and hints only. */
  readonly findings: readonly Finding[];
}

const INSTRUCTIONS = `You write tool definitions for the Claude Messages API. "source" is a sentence about a tool, or the code of a function. Write the one tool that it describes.

- The name starts with a verb, has only letters, digits, _ and -, and follows the style of "existing_tools" without repeating one.
- The description takes three or four sentences: what the tool does, when to use it, when not to (name the existing tool to use instead, if there is one), what it returns, and its errors and limits.
- The input schema is JSON Schema 2020-12 with "type": "object" at its root, and no oneOf, anyOf or allOf there. Describe every parameter, with a format or an example for dates and ids. Use enum for a fixed set of choices. For a function, keep its parameter names, types and defaults, and require those without a default.
- Invent no behaviour. Where the source does not show a result, an error or a limit, leave it unsaid.`;

// Structured output allows neither recursion nor open objects, so a schema has to travel as text.
const SCHEMA = objectSchema({
  name: textSchema('The name of the tool.'),
  description: textSchema('The description of the tool.'),
  input_schema_json: textSchema('The input schema, as JSON text.'),
});
const SHAPE = v.object({ name: v.string(), description: v.string(), input_schema_json: v.string() });
const NEIGHBOURS = 12;

export async function draftTool(source: string, existing: readonly JsonObject[], assistant: Assistant): Promise<Draft> {
  const neighbours = nearestTools([{ description: source }], existing, NEIGHBOURS);
  const material = { source, existing_tools: neighbours.map(outlineOf) };
  const answer = await ask({ instructions: INSTRUCTIONS, material, schema: SCHEMA, shape: SHAPE }, assistant);

  const { value: input_schema, fault } = parseDocument(answer.input_schema_json);
  if (fault) throw new AssistError(`The drafted schema is not valid JSON. ${fault.message} Try again.`);
  const name = uniqueName(answer.name, (candidate) => existing.some((tool) => nameOf(tool) === candidate));
  const tool = { name, description: answer.description, input_schema };
  const problems = await check(numbered([tool, ...neighbours]), { model: assistant.model }, assistant.checkInput);
  const findings = problems.filter(({ toolId, relatedToolId }) => toolId === '0' || relatedToolId === '0');
  const errors = findings.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  if (errors.length > 0) throw new AssistError(`The API would reject this proposal. ${errors.join(' ')}`);
  return { tool, findings };
}
