import {
  asObject,
  asString,
  entriesOf,
  equalJson,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  valueAt,
} from '../document/json';
import { printCompact } from '../document/print';
import type { CheckInput, InputViolation } from '../schema/check-input';
import { describePath, quote } from '../schema/describe';
import { type CaseDraft, type ExpectedCall, expectedCalls } from '../workspace/cases';
import { ABSENT, isMatcher, optionsOf } from '../workspace/match';
import { isOffered, toolsByName } from './offered';

/** What is probably a slip in a case. It can still be sent, but would fail or pass whatever the descriptions say. */
export async function caseSlip(
  evalCase: CaseDraft,
  tools: readonly JsonObject[],
  checkInput: CheckInput,
): Promise<string | undefined> {
  const { never = [], mocks = [] } = evalCase;
  const unknown = [...never, ...mocks.map(({ tool }) => tool)].find((tool) => !isOffered(tool, tools));
  if (unknown !== undefined) return `It names ${unknown}, which is not among the tools that are on.`;
  const both = expectedCalls(evalCase).find(({ tool }) => never.includes(tool));
  if (both) return `It both expects and forbids ${both.tool}.`;

  for (const call of expectedCalls(evalCase)) {
    const slip = unknownArgument(call, tools) ?? (await checkedOnce(call, tools, checkInput));
    if (slip) return slip;
  }
  return undefined;
}

export function unknownArgument({ tool, input = {} }: ExpectedCall, tools: readonly JsonObject[]): string | undefined {
  const declared = asObject(valueAt(toolsByName(tools).get(tool), ['input_schema', 'properties']));
  if (!declared || isMatcher(input)) return undefined;
  const [name] =
    entriesOf(input).find(([key, value]) => !Object.hasOwn(declared, key) && !equalJson(value, ABSENT)) ?? [];
  return name && `${tool} has no parameter ${name}.`;
}

const checked = new WeakMap<ExpectedCall, { schema?: Json; slip?: string }>();

/** An edit to one case, or to a description, sends no other case to the checker again. */
async function checkedOnce(
  call: ExpectedCall,
  tools: readonly JsonObject[],
  checkInput: CheckInput,
): Promise<string | undefined> {
  const schema = toolsByName(tools).get(call.tool)?.input_schema;
  const known = checked.get(call);
  const slip = known && equalJson(known.schema, schema) ? known.slip : await forbiddenValue(call, schema, checkInput);
  checked.set(call, { schema, slip });
  return slip;
}

async function forbiddenValue(
  { tool, input }: ExpectedCall,
  schema: Json | undefined,
  checkInput: CheckInput,
): Promise<string | undefined> {
  if (!input || !schema) return undefined;
  for (let option = 0; option < mostOptions(input); option++) {
    const sample = sampleOf(input, option) ?? {};
    const check = await checkInput(schema, sample);
    if (check.status === 'could-not-check') return undefined;
    const violations = [...(check.status === 'invalid' ? check.violations : []), ...(check.formatMisses ?? [])];
    const violation = violations.find((found) => isCertain(found, input, sample));
    if (!violation) continue;

    const value = valueAt(sample, violation.path);
    if (value === undefined) return `${tool} requires ${describePath(violation.path)}, so it cannot be left out.`;
    const advice = isArray(value) ? ' A list of acceptable values is written { $oneOf: [a, b] }.' : '';
    return `It expects ${quote(value)}, which the schema of ${tool} forbids: ${violation.message}${advice}`;
  }
  return undefined;
}

/** An expected object lists only what matters, so what it lacks is no fault unless the case insists on it. */
function isCertain({ path, message }: InputViolation, expected: Json, sample: Json): boolean {
  const value = valueAt(sample, path);
  if (value === undefined) return equalJson(valueAt(expected, path), ABSENT);
  const isPartial = isObject(value) || (isArray(value) && value.some(isObject));
  return path.length > 0 && (!isPartial || / must be (?!one of)| not a declared /.test(message));
}

/** The values that an expectation spells out, taking this option of each `$oneOf`. */
function sampleOf(expected: Json, option: number): Json | undefined {
  const options = optionsOf(expected);
  // One value both as text and not, as a table gives it, is meant to fit only one way.
  if (options.length === 2 && printCompact(options[0] ?? null) === asString(options[1])?.toLowerCase()) {
    return undefined;
  }
  if (options[0] !== expected) return sampleOf(options[option] ?? options[0] ?? null, option);
  if (isMatcher(expected)) {
    const items = valueAt(expected, ['$anyOrder']);
    return items ? sampleOf(items, option) : valueAt(expected, ['$exactly']);
  }
  if (isArray(expected)) {
    const items = expected.map((item) => sampleOf(item, option));
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (!isObject(expected)) return expected;
  const members = entriesOf(expected).map(([key, member]) => [key, sampleOf(member, option)]);
  return Object.fromEntries(members.filter(([, member]) => member !== undefined)) as JsonObject;
}

function mostOptions(expected: Json): number {
  const parts = isArray(expected) ? expected : entriesOf(expected).map(([, member]) => member);
  return parts.reduce((most: number, part) => Math.max(most, mostOptions(part)), optionsOf(expected).length);
}
