import { asArray, asObject, asString, type Json, type JsonObject, valueAt } from '../document/json';
import { printCompact } from '../document/print';
import { nameList } from '../words';
import type { ImportedTool, Reading } from './types';

/** A request to Claude, and its response in whatever form it was logged. */
export interface Exchange {
  readonly request: JsonObject;
  readonly response?: Json;
}

/** The requests of an input that hold more than a prompt: a response, or earlier turns. */
export function exchangesIn({ requests, workspace }: Reading, input: Json): Exchange[] {
  if (workspace) return [];
  const exchanges = requests.flatMap(({ body }) => {
    if (!body || asArray(body.definition.messages).length === 0) return [];
    const at = body.origin.path.lastIndexOf('request');
    const entry = at < 0 ? undefined : asObject(valueAt(input, body.origin.path.slice(0, at)));
    const logged = entry?.response ?? entry?.sse;
    return { request: body.definition, response: asObject(logged)?.body ?? logged };
  });
  const isMore = ({ request, response }: Exchange): boolean =>
    response !== undefined || asArray(request.messages).length > 1;
  return exchanges.some(isMore) ? exchanges : [];
}

/** A log repeats its tools in every request. This gives each once, as it was last sent. */
export function withoutRepeats(reading: Reading, input: Json): Reading {
  const exchanges = exchangesIn(reading, input);
  if (!exchanges.some(({ response }) => response !== undefined)) return reading;

  const firstSeen = new Map<string, ImportedTool>();
  const latest = new Map<string, ImportedTool>();
  const changed = new Set<string>();
  const requests = reading.requests.map((request) => {
    const tools = request.tools.map((tool) => {
      const text = printCompact(tool.definition);
      const first = firstSeen.get(text) ?? tool;
      firstSeen.set(text, first);
      const name = asString(asObject(tool.definition)?.name) ?? text;
      const earlier = latest.get(name) ?? first;
      if (earlier !== first && wordingOf(earlier) !== wordingOf(first)) changed.add(name);
      latest.set(name, first);
      return first;
    });
    // A request that has a tool twice must still be found at fault, at the second.
    return new Set(tools).size === tools.length ? { ...request, tools } : request;
  });

  // The notes on each request speak of messages left behind, which in a log become conversations.
  const kept = reading.losses.filter(({ tool, isOmission }) => tool !== undefined || isOmission);
  const notes = [
    'Of the settings, only those of the first request are taken, and only those that Toolwright has.',
    ...(changed.size > 0 ? [`The definition of ${nameList([...changed])} changes here. The latest is taken.`] : []),
  ];
  const losses = [...kept, ...notes.map((message) => ({ message, path: [], isOmission: false }))];
  return { ...reading, tools: [...latest.values()], requests, losses };
}

/** Agents move the cache breakpoint from tool to tool. */
function wordingOf({ definition }: ImportedTool): string {
  return printCompact({ ...asObject(definition), cache_control: undefined });
}
