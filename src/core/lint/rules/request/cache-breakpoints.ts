import { API_LIMITS } from '../../../claude/limits';
import { SOURCES } from '../../../claude/sources';
import { CACHE_CONTROL } from '../../../claude/tool-fields';
import { asArray, asObject, type Json, type JsonObject, type Path } from '../../../document/json';
import { remove, set } from '../../../document/operations';
import { checkShape } from '../../fixed-shapes';
import { suggestion } from '../../fixes';
import type { RequestContext, RequestRule } from '../../rule';
import { requestWith, toolWith } from '../examples';

interface Breakpoint {
  readonly tool?: number;
  readonly path: Path;
  readonly control: Json;
}

const isLong = (control: Json | undefined): boolean => asObject(control)?.ttl === '1h';

const cached = (name: string, ttl: string): JsonObject => toolWith({ name, cache_control: { type: 'ephemeral', ttl } });

export const cacheBreakpoints: RequestRule = {
  id: 'cache-breakpoints',
  scope: 'request',
  severity: 'error',
  title: 'Cache breakpoints are too many, out of order or malformed',
  reason: `A request takes ${API_LIMITS.cacheBreakpoints} breakpoints over its tools, system prompt and messages, and the top-level cache_control needs one of them. Every 1h breakpoint comes before every 5m one. One breakpoint on the last tool caches all the tools.`,
  source: SOURCES.caching,
  examples: {
    bad: requestWith({}, [cached('track_parcel', '5m'), cached('book_pickup', '1h')]),
    good: requestWith({}, [cached('track_parcel', '1h'), cached('book_pickup', '5m')]),
  },
  check(request) {
    const breakpoints = breakpointsOf(request);
    const limit = API_LIMITS.cacheBreakpoints;
    const surplus = breakpoints.slice(limit).map(({ tool, path }) => ({
      tool,
      path,
      message: `The request has ${breakpoints.length} cache breakpoints, and the API takes ${limit}.`,
      fixes: [suggestion('Remove this breakpoint', remove(path))],
    }));
    const firstShort = breakpoints.findIndex(({ control }) => !isLong(control));
    const late = breakpoints
      .filter(({ control }, index) => isLong(control) && firstShort >= 0 && index > firstShort)
      .map(({ tool, path }) => ({
        tool,
        path: [...path, 'ttl'],
        message: 'A 1h breakpoint cannot come after a 5m one.',
        fixes: [suggestion('Use 5m', set([...path, 'ttl'], '5m'))],
      }));
    // Those of tools and of the request itself are checked with their other fields.
    const malformed = breakpoints.flatMap(({ path, control }) =>
      path.length > 1 ? checkShape(control, CACHE_CONTROL, path) : [],
    );
    return [...surplus, ...late, ...malformed];
  },
};

/** In the order of the prompt: tools, system, messages. */
function breakpointsOf({ body, tools }: RequestContext): Breakpoint[] {
  const found: Breakpoint[] = [];
  function note(holder: Json | undefined, path: Path, tool?: number): void {
    const control = asObject(holder)?.cache_control;
    if (control) found.push({ tool, path: [...path, 'cache_control'], control });
  }
  function noteBlocks(blocks: Json | undefined, path: Path): void {
    for (const [index, block] of asArray(blocks).entries()) {
      noteBlocks(asObject(block)?.content, [...path, index, 'content']);
      note(block, [...path, index]);
    }
  }

  tools.forEach(({ tool }, index) => tool.cache_control && note(tool, [], index));
  noteBlocks(body.system, ['system']);
  noteBlocks(body.messages, ['messages']);
  // The automatic breakpoint lands on the last block, and needs no slot if that block has the same one already.
  const messages = asArray(body.messages);
  const lastBlock = asArray(asObject(messages.at(-1))?.content).at(-1);
  const own = asObject(lastBlock)?.cache_control;
  if (!own || isLong(own) !== isLong(body.cache_control)) note(body, []);
  return found;
}
