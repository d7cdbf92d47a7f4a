import { isToolSearch } from '../budget/deferral';
import { asObject, asString, type JsonObject, valueAt } from '../document/json';
import type { Block } from '../run/reply';
import type { CheckInput, InputCheck } from '../schema/check-input';
import type { ExpectedCall } from '../workspace/cases';
import { matches, type PatternTest, withPatterns } from '../workspace/match';
import type { CheckedCall } from './grade';
import { toolsByName } from './offered';

interface ServerCall extends CheckedCall {
  /** It only leads to another call, as tool search and code that calls a tool do. */
  readonly isMeans: boolean;
}

const VALID: InputCheck = { status: 'valid' };
const MALFORMED: InputCheck = {
  status: 'invalid',
  violations: [{ path: [], message: 'The input is not a JSON object.' }],
};

/** The calls in a reply that count towards its grade, each checked against its tool's schema. */
export async function callsIn(
  blocks: readonly Block[],
  expected: readonly ExpectedCall[],
  tools: readonly JsonObject[],
  checkInput: CheckInput,
): Promise<CheckedCall[]> {
  const offered = toolsByName(tools);
  const clientCalls = blocks
    .filter(({ content }) => content.type === 'tool_use')
    .map(async ({ content: { name, input = {} }, state }) => {
      const tool = asString(name) ?? '';
      const schema = offered.get(tool)?.input_schema;
      if (state !== 'complete') return { tool, input, check: MALFORMED };
      return { tool, input, check: schema === undefined ? VALID : await checkInput(schema, input) };
    });
  const serverCalls = await withPatterns(checkInput, (test) =>
    withoutFollowUps(serverCallsIn(blocks, offered), expected, test),
  );
  return [...serverCalls, ...(await Promise.all(clientCalls))];
}

/** The expectation that this reply meets. A server tool is expected once, however often it ran, with any input. */
export function expectationOf(blocks: readonly Block[], tools: readonly JsonObject[]): ExpectedCall[] {
  const offered = toolsByName(tools);
  const serverCalls = withoutFollowUps(serverCallsIn(blocks, offered), [], () => false).map(({ tool }) => ({ tool }));
  const clientCalls = blocks
    .filter(({ content }) => content.type === 'tool_use')
    .map(({ content: { name, input } }) => ({ tool: asString(name) ?? '', input: asObject(input) ?? {} }));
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
  return [...new Set(calls.map((call) => call.tool))].flatMap((tool) => {
    const wanted = expected.filter((call) => call.tool === tool);
    const fits = (call: CheckedCall): number =>
      wanted.filter(({ input = {} }) => matches(input, call.input, test)).length;
    const bestFirst = calls.filter((call) => call.tool === tool).sort((a, b) => fits(b) - fits(a));
    // A means to another call counts only where a case asks for it.
    const fewest = bestFirst.every(({ isMeans }) => isMeans) ? 0 : 1;
    return bestFirst.slice(0, Math.max(wanted.length, fewest));
  });
}
