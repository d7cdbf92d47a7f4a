import { asArray, isObject, type Json, type JsonObject, valueAt } from '../document/json';
import { printCompact, printJson } from '../document/print';
import { claude } from '../formats/claude';
import type { Exchange } from '../formats/log';
import { readList } from '../formats/read-list';
import { memoize } from '../memoize';
import { allAtOnce } from '../steps';
import { labelOf } from '../workspace/tools';
import { DEFAULT_SETTINGS, newId, newTool, type RequestSettings, type Workspace } from '../workspace/workspace';
import type { Conversation, Turn } from './conversation';
import { responseOf } from './logged-response';
import { blocksIn, resultLogged, resultSentBack, saidIn } from './recorded-turn';

/** Each is saved with its own copy of the tools. */
export const MOST_RECORDED = 100;

/** An exchange with its whole history, even if the server was holding that. */
interface Whole {
  readonly request: JsonObject;
  readonly messages: readonly JsonObject[];
  readonly response?: JsonObject;
}

/** A point in a conversation: the exchanges that sent exactly these messages, and where others went on to. */
interface Point {
  readonly exchanges: Whole[];
  readonly next: Map<string, Point>;
}

/**
 * The latest conversations in a log, the latest first, and how many it has in all. An exchange belongs to a later one
 * whose messages begin with its own and its reply, so conversations may be interleaved, and retries do not count.
 */
export function conversationsIn(exchanges: readonly Exchange[]): { conversations: Conversation[]; count: number } {
  const start: Point = { exchanges: [], next: new Map() };
  const placed = withThreads(exchanges).map((exchange) => {
    const points = pointsAlong(start, exchange.messages);
    points.at(-1)?.exchanges.push(exchange);
    return { exchange, points };
  });

  const absorbed = new Set<Whole>();
  const conversations: Conversation[] = [];
  const startedAt = Date.now();
  let count = 0;
  for (const { exchange, points } of placed.toReversed()) {
    if (absorbed.has(exchange)) continue;
    const earlier = exchange.messages.map((message, index) => {
      const tries = points[index]?.exchanges ?? [];
      const isSource = ({ response }: Whole): boolean => response !== undefined && gistOf(response) === gistOf(message);
      // Two runs may begin alike, and then each takes one.
      const source = tries.findLast((tried) => isSource(tried) && !absorbed.has(tried)) ?? tries.findLast(isSource);
      if (source) absorbed.add(source);
      return source;
    });
    for (const point of points) {
      for (const tried of point.exchanges) if (!tried.response?.stop_reason) absorbed.add(tried);
    }
    if (++count <= MOST_RECORDED) {
      conversations.push({ ...conversationOf(exchange, earlier), startedAt: startedAt - count });
    }
  }
  return { conversations, count };
}

/** A request that continues a thread has only its new messages, and may have no tools or system prompt. */
function withThreads(exchanges: readonly Exchange[]): Whole[] {
  const byReplyId = new Map<Json, Whole>();
  return exchanges.map(({ request, response: logged }) => {
    const response = logged === undefined ? undefined : responseOf(logged);
    const previous = byReplyId.get(valueAt(request, ['thread', 'previous_message_id']) ?? null);
    const history = previous ? [...previous.messages, { role: 'assistant', content: previous.response?.content }] : [];
    const whole = {
      request: { tools: previous?.request.tools, system: previous?.request.system, ...request },
      messages: [...history, ...asArray(request.messages).filter(isObject)],
      response,
    };
    if (response?.id) byReplyId.set(response.id, whole);
    return whole;
  });
}

/** The point before each message, and the one after the last. */
function pointsAlong(start: Point, messages: readonly JsonObject[]): Point[] {
  const points = [start];
  let point = start;
  for (const gist of messages.map(gistOf)) {
    const next = point.next.get(gist) ?? { exchanges: [], next: new Map() };
    point.next.set(gist, next);
    points.push((point = next));
  }
  return points;
}

/** What stays the same when a program sends a message back: not its cache marks, its thinking or its null fields. */
const gistOf = memoize(({ role = 'assistant', content }: JsonObject): string => {
  const said = blocksIn(content).map(({ text, id, name, tool_use_id, source }) =>
    [text, id, name, tool_use_id, source].filter(Boolean),
  );
  return printCompact([role, ...(said.filter(({ length }) => length > 0) as Json[])]);
});

/** `earlier` has, at the index of each reply in the history, the exchange that it came from. */
function conversationOf(last: Whole, earlier: readonly (Whole | undefined)[]): Omit<Conversation, 'startedAt'> {
  const settings = settingsIn(last.request);
  const turns: Turn[] = [];
  let said: JsonObject[] = [];
  for (const [index, message] of last.messages.entries()) {
    if (message.role !== 'assistant') {
      said.push(message);
      continue;
    }
    const source = earlier[index];
    turns.push({
      ...saidIn(said, turns.at(-1)?.result?.reply),
      settings: source ? settingsIn(source.request) : { ...settings, toolChoice: 'auto' },
      result: resultSentBack(message, source?.response),
    });
    said = [];
  }
  turns.push({ ...saidIn(said, turns.at(-1)?.result?.reply), settings, result: resultLogged(last.response) });

  const tools = asArray(last.request.tools).map((definition) => newTool(printJson(definition)));
  return { id: newId(), isDryRun: false, isRecorded: true, system: settings.system, tools, turns };
}

function settingsIn(request: JsonObject): RequestSettings {
  const value = { ...request, tools: [], messages: [] };
  return { ...DEFAULT_SETTINGS, ...allAtOnce(readList(claude, { value, path: [] })).settings };
}

/** A recorded conversation, with its tools joined by name to a workspace's, so that their mocks and renames count. */
export function joinedTo(conversation: Conversation, { tools, settings }: Workspace): Conversation {
  const ids = new Map(tools.map((tool) => [labelOf(tool), tool.id]));
  const joined = conversation.tools.map((tool) => ({ ...tool, id: ids.get(labelOf(tool)) ?? tool.id }));
  return { ...conversation, tools: joined, baseline: settings };
}
