import { builtinOf } from '../claude/builtins';
import { forcesCall } from '../claude/request-options';
import { isCustomTool } from '../claude/tool-fields';
import { asArray, asObject, asString, isArray, isObject, type Json, type JsonObject } from '../document/json';
import type { CheckInput } from '../schema/check-input';
import { listOf } from '../words';
import { bestMatch, type Match } from './choose-tool';
import { listFrom, mentionsIn } from './mentions';
import { PROMPT_WINDOW, type Sample, sampleInput } from './sample-input';

const MAX_CALLS = 5;
const QUOTED_RESULT_LENGTH = 200;
const CLAUSE_BREAK = /(?<=[.?!;] )|(?= (?:and|then) )/;

/** Anthropic-defined tools come with no schema, so each family that can be called has one harmless input. */
const BUILTIN_INPUTS: ReadonlyMap<string | undefined, JsonObject> = new Map([
  ['Bash', { command: 'ls' }],
  ['Text editor', { command: 'view', path: 'README.md' }],
  ['Memory', { command: 'view', path: '/memories' }],
]);

export interface DryRunReply {
  readonly text?: string;
  readonly calls: readonly { readonly name: string; readonly input: JsonObject }[];
}

interface Task {
  readonly match: Match;
  readonly prompt: string;
}

/** What Dry run answers to a request body. The same request gets the same answer on the same day. */
export async function respond(request: JsonObject, checkInput: CheckInput, today = new Date()): Promise<DryRunReply> {
  const choice = asObject(request.tool_choice) ?? {};
  const isForced = forcesCall(choice.type);
  const turns = asArray(request.messages)
    .filter(isObject)
    .filter(({ role }) => role === 'user');
  const results = asArray(turns.at(-1)?.content)
    .filter(isObject)
    .filter(({ type }) => type === 'tool_result');
  if (results.length > 0) return { text: closingText(results, isForced), calls: [] };
  if (choice.type === 'none') return { text: 'tool_choice is none, so Dry run calls no tool.', calls: [] };

  const prompt = (turns.map(({ content }) => textOf(content)).findLast(Boolean) ?? '').slice(0, PROMPT_WINDOW);
  const tools = asArray(request.tools)
    .filter(isObject)
    .filter((tool) => isCallable(tool) && (choice.type !== 'tool' || tool.name === choice.name));
  const match = bestMatch(tools, prompt, mentionsIn(prompt, today));
  if (!match) {
    return { text: 'Dry run has no tool here that it can call. It cannot run Anthropic’s server tools.', calls: [] };
  }
  if (!match.isEnough && !isForced) {
    return { text: 'No tool shares enough words with this prompt, so Dry run calls none.', calls: [] };
  }

  const tasks = splitTasks(tools, prompt, today) ?? [{ match, prompt }];
  const calls: (Sample & { name: string })[] = [];
  for (const task of tasks) {
    const name = asString(task.match.tool.name) ?? '';
    for (const sample of await samplesFor(task, checkInput, today)) calls.push({ name, ...sample });
  }
  const made = calls.slice(0, choice.disable_parallel_tool_use ? 1 : MAX_CALLS);
  const reasons = isForced
    ? []
    : tasks.filter((task) => made.some(({ name }) => name === task.match.tool.name)).map(reasonFor);
  const doubts = made
    .filter(({ doubt }) => doubt)
    .map(({ name, doubt }) => `Dry run could not build input for \`${name}\` that it knows to be valid. ${doubt}`);
  return {
    text: [...new Set([...reasons, ...made.flatMap(madeUpIn), ...doubts])].join(' ') || undefined,
    calls: made.map(({ name, input }) => ({ name, input })),
  };
}

function isCallable(tool: JsonObject): boolean {
  if (isArray(tool.allowed_callers) && !tool.allowed_callers.includes('direct')) return false;
  return isCustomTool(tool) || BUILTIN_INPUTS.has(builtinOf(tool)?.family);
}

/** The separate requests in a prompt such as "Track PX-1 and book a pickup", if it has several. */
function splitTasks(tools: readonly JsonObject[], prompt: string, today: Date): Task[] | undefined {
  const tasks: Task[] = [];
  let pending = '';
  for (const clause of prompt.split(CLAUSE_BREAK, 2 * MAX_CALLS)) {
    const match = bestMatch(tools, clause, mentionsIn(clause, today));
    const last = tasks.at(-1);
    const startsTask = match?.isClear && match.tool !== last?.match.tool;
    if (startsTask) tasks.push({ match, prompt: last ? clause : pending + clause });
    else if (last) tasks[tasks.length - 1] = { ...last, prompt: last.prompt + clause };
    else pending += clause;
  }
  return tasks.length > 1 ? tasks : undefined;
}

/** One input or, where the prompt lists several values for a parameter that takes one, an input for each. */
async function samplesFor({ match: { tool }, prompt }: Task, checkInput: CheckInput, today: Date): Promise<Sample[]> {
  const fixed = BUILTIN_INPUTS.get(builtinOf(tool)?.family);
  if (fixed) return [{ input: fixed, madeUp: Object.keys(fixed).map((key) => [key]) }];
  const sampleFor = (text: string): Promise<Sample> =>
    sampleInput(tool.input_schema ?? {}, { checkInput, prompt: text, today });

  const first = await sampleFor(prompt);
  const values = new Set(Object.values(first.input));
  const mentions = mentionsIn(prompt, today);
  for (const mention of mentions.filter(({ value }) => values.has(value))) {
    const [, ...others] = listFrom(mention, mentions, prompt).slice(0, MAX_CALLS);
    const end = others.at(-1)?.end;
    // "Paris, France" is one place, so a list needs its "and".
    if (!prompt.slice(mention.end, end ?? 0).includes(' and ') || others.some(({ value }) => values.has(value))) {
      continue;
    }
    const reworded = others.map(
      (other) => prompt.slice(0, mention.start) + prompt.slice(other.start, other.end) + prompt.slice(end),
    );
    return [first, ...(await Promise.all(reworded.map(sampleFor)))];
  }
  return [first];
}

function reasonFor({ match: { tool, words } }: Task): string {
  return `Dry run chose \`${asString(tool.name)}\` for ${listOf(words.slice(0, 4).map((word) => `“${word}”`))}.`;
}

function madeUpIn({ name, madeUp = [] }: Sample & { name: string }): string[] {
  const places = madeUp.map((path) => `\`${path.join('.')}\``);
  return places.length > 0 ? [`Made up for \`${name}\`, and not from the prompt: ${listOf(places)}.`] : [];
}

function closingText(results: readonly JsonObject[], isForced: boolean): string {
  const received = results.map(({ content, is_error }) => {
    const text = textOf(content).replace(/\s+/g, ' ');
    const shown = text.length > QUOTED_RESULT_LENGTH ? `${text.slice(0, QUOTED_RESULT_LENGTH)}…` : text;
    if (!shown) return is_error ? 'an error' : 'an empty result';
    return `the ${is_error ? 'error' : 'result'} “${shown}”`;
  });
  const next = isForced ? 'have to call a tool again, as tool_choice still forces one' : 'write its answer here';
  return `Dry run received ${listOf(received)}. Claude would ${next}.`;
}

function textOf(content: Json | undefined): string {
  const blocks = asArray(content).map((block) => asString(asObject(block)?.text) ?? '');
  return (asString(content) ?? blocks.join(' ')).trim();
}
