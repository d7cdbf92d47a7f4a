import * as v from 'valibot';
import { entriesOf, isObject, type JsonObject } from '../document/json';
import { parseDocument } from '../document/parse';
import { caseObstacle, toolsByName, uncoveredTools } from '../evals/offered';
import { caseSlip } from '../evals/slips';
import type { CaseDraft, ExpectedCall } from '../workspace/cases';

import { type Assistant, AssistError, ask, listSchema, objectSchema, textSchema } from './ask';
import { nearestTools, outlineOf } from './neighbours';

const KINDS = ['direct', 'near-miss', 'no-call'] as const;
export type SuggestionKind = (typeof KINDS)[number];

export interface Suggestion {
  readonly kind: SuggestionKind;
  readonly draft: CaseDraft;
}

export interface Suggestions {
  readonly usable: readonly Suggestion[];
  /** Why each of the others was dropped. */
  readonly dropped: readonly string[];
}

interface AnsweredCase {
  readonly kind: SuggestionKind;
  readonly prompt: string;
  readonly calls: readonly { readonly tool: string; readonly input_json: string }[];
}

const INSTRUCTIONS = `You write test cases for the tools of an assistant. A case is one message from a user, and the calls that the assistant should make in its first reply. Write "count" cases for "tools", unlike "existing_prompts", of three kinds:

- direct, about half: a request that plainly needs one of the tools.
- near-miss, about a third: a request worded like one tool that needs a similar one. Look for such pairs in "tools" and "similar_tools". Only one answer may be right.
- no-call, the rest: a request on the same subject that needs no tool, or that no tool can serve. It has no calls.

Write as real users do, and never name a tool in a prompt. A prompt must hold everything that its calls require. Expect only the arguments whose exact value follows from the prompt: leave out free text, and anything that depends on today's date.`;

const SCHEMA = objectSchema({
  cases: listSchema({
    kind: { type: 'string', enum: KINDS },
    prompt: textSchema("The user's message."),
    calls: listSchema({
      tool: textSchema('The name of the tool to call.'),
      input_json: textSchema('The arguments that matter, as the JSON text of an object. {} if none do.'),
    }),
  }),
});
const CALL = v.object({ tool: v.string(), input_json: v.string() });
const SHAPE = v.object({
  cases: v.array(v.object({ kind: v.picklist(KINDS), prompt: v.string(), calls: v.array(CALL) })),
});

const MOST_SUBJECTS = 10;
const NEIGHBOURS = 15;
const MOST_PROMPTS_SHOWN = 100;

/** Cases for the named tool, or else for several, starting with those that have none. */
export async function suggestCases(
  tools: readonly JsonObject[],
  existing: readonly CaseDraft[],
  only: string | undefined,
  assistant: Assistant,
): Promise<Suggestions> {
  const offered = toolsByName(tools);
  const names = only ? [only] : [...new Set([...uncoveredTools(existing, tools), ...offered.keys()])];
  const subjects = names
    .slice(0, MOST_SUBJECTS)
    .map((name) => offered.get(name))
    .filter(isObject);
  const material = {
    count: 4 + 2 * subjects.length,
    tools: subjects,
    similar_tools: nearestTools(subjects, tools, NEIGHBOURS).map(outlineOf),
    existing_prompts: existing.slice(-MOST_PROMPTS_SHOWN).map(({ prompt }) => prompt),
  };
  const answer = await ask({ instructions: INSTRUCTIONS, material, schema: SCHEMA, shape: SHAPE }, assistant);

  const prompts = new Set(existing.map(({ prompt }) => prompt.trim()));
  const usable: Suggestion[] = [];
  const dropped: string[] = [];
  for (const answered of answer.cases) {
    const draft = draftOf(answered);
    const fault = draft ? await faultOf(draft, tools, prompts, assistant) : 'Its arguments are not a JSON object.';
    if (draft && !fault) usable.push({ kind: draft.expect?.length === 0 ? 'no-call' : answered.kind, draft });
    else dropped.push(`“${answered.prompt}” ${fault}`);
    prompts.add(answered.prompt.trim());
  }
  if (usable.length === 0) throw new AssistError(['Claude suggested no usable case.', ...dropped].join(' '));
  return { usable, dropped };
}

function draftOf({ prompt, calls }: AnsweredCase): CaseDraft | undefined {
  const expect: ExpectedCall[] = [];
  for (const { tool, input_json } of calls) {
    const input = parseDocument(input_json).value;
    if (!isObject(input)) return undefined;
    expect.push(entriesOf(input).length > 0 ? { tool, input } : { tool });
  }
  return { prompt: prompt.trim(), expect, modelWritten: true };
}

/** Why no reply could pass this case, or why it adds nothing. */
async function faultOf(
  draft: CaseDraft,
  tools: readonly JsonObject[],
  prompts: ReadonlySet<string>,
  { checkInput }: Assistant,
): Promise<string | undefined> {
  if (prompts.has(draft.prompt)) return 'There is such a case already.';
  return caseObstacle(draft, tools) ?? caseSlip(draft, tools, checkInput);
}
