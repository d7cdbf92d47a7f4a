import { isToolSearch } from '../budget/deferral';
import { asObject, asString, type JsonObject, valueAt } from '../document/json';
import { type Block, toolCallsOf } from '../run/reply';
import type { CheckInput, InputCheck } from '../schema/check-input';
import type { ExpectedCall } from '../workspace/cases';
import { expectationFor, matches, type PatternTest, withPatterns } from '../workspace/match';
import type { CheckedCall } from './grade';
import { toolsByName } from './offered';
import type { Step } from './steps';

interface ServerCall extends CheckedCall {
  /** It only leads to another call, as tool search and code that calls a tool do. */
  readonly isMeans: boolean;
}

const VALID: InputCheck = { status: 'valid' };
const MALFORMED: InputCheck = {
  status: 'invalid',
  violations: [{ path: [], message: 'The input is not a JSON object.' }],
};

/** The calls that count towards a grade, each checked against its tool's schema. */
export async function callsIn(
  steps: readonly Pick<Step, 'blocks' | 'answers'>[],
  expected: readonly ExpectedCall[],
  tools: readonly JsonObject[],
  checkInput: CheckInput,
): Promise<CheckedCall[]> {
  const offered = toolsByName(tools);
  const calls: CheckedCall[] = [];
  for (const [index, { blocks, answers }] of steps.entries()) {
    const step = index + 1;
    const run = serverCallsIn(blocks, offered);
    const serverCalls = await withPatterns(checkInput, (test) => withoutFollowUps(run, expected, test));
    calls.push(...serverCalls.map(({ tool, input, check }) => ({ tool, input, check, step })));
    for (const [position, { name, input, block }] of toolCallsOf({ envelope: {}, blocks }).entries()) {
      const schema = offered.get(name)?.input_schema;
      const isWhole = block.state === 'complete';
      const check = isWhole && schema !== undefined ? await checkInput(schema, input) : isWhole ? VALID : MALFORMED;
      calls.push({ tool: name, input, check, step, ...(answers[position]?.isError && { isError: true }) });
    }
  }
  return calls;
}

/** The expectation that this reply meets. A server tool is expected once, however often it ran, with any input. */
export function expectationOf(blocks: readonly Block[], tools: readonly JsonObject[]): ExpectedCall[] {
  const offered = toolsByName(tools);
  const serverCalls = withoutFollowUps(serverCallsIn(blocks, offered), [], () => false).map(({ tool }) => ({ tool }));
  const clientCalls = blocks
    .filter(({ content }) => content.type === 'tool_use')
    .map(({ content: { name, input } }) => ({
      tool: asString(name) ?? '',
      input: expectationFor(asObject(input) ?? {}),
    }));
  return [...serverCalls, ...clientCalls];
}

/** The API also runs tools that nobody offered, such as code to filter search results. Those are not choices. */
function serverCallsIn(blocks: readonly Block[], offered: ReadonlyMap<string, JsonObject>): ServerCall[] {
  const callers = new Set(
    blocks.flatMap(({ content }) => (content.type === 'tool_use' && valueAt(content, ['caller', 'tool_id'])) || []),
  );
  return blocks.flatMap(({ content: { type, id = '', name, input = {} } }) => {
    const tool = (asString(name) ?? '').replace(/^(bash|text_editor)_(?=code_execution$)/, '');
    const isChoice = type === 'mcp_tool_use' || (type === 'server_tool_use' && offered.has(tool));
    const isMeans = callers.has(id) || isToolSearch(offered.get(tool) ?? {});
    return isChoice ? [{ tool, input, check: VALID, isMeans }] : [];
  });
}

/** A server tool runs as often as Claude likes within one reply: a second search is not a second choice. */
function withoutFollowUps(
  calls: readonly ServerCall[],
  expected: readonly ExpectedCall[],
  test: PatternTest,
): CheckedCall[] {
  const counted = [...new Set(calls.map((call) => call.tool))].flatMap((tool) => {
    const wanted = expected.filter((call) => call.tool === tool);
    const fits = (call: CheckedCall): number =>
      wanted.filter(({ input = {} }) => matches(input, call.input, test)).length;
    const bestFirst = calls.filter((call) => call.tool === tool).sort((a, b) => fits(b) - fits(a));
    // A means to another call counts only where a case asks for it.
    const fewest = bestFirst.every(({ isMeans }) => isMeans) ? 0 : 1;
    return bestFirst.slice(0, Math.max(wanted.length, fewest));
  });
  return calls.filter((call) => counted.includes(call));
}
