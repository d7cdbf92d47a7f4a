import * as v from 'valibot';
import { isObject, type JsonObject, type Path } from '../document/json';
import { ImportError } from '../formats/import-error';
import { readData } from '../formats/text/read-data';
import { formatCount, listOf } from '../words';
import type { CaseDraft } from '../workspace/cases';
import { matcherFault } from '../workspace/match';
import { RUN_LIMITS } from './limits';

/** An unknown key is refused: ignoring `arguments` for `input` would make a case pass without checking anything. */
function fields<const Entries extends v.ObjectEntries>(
  subject: string,
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  const keys = Object.keys(entries);
  return v.strictObject(entries, ({ expected, received }) => {
    if (expected === 'never') return `${subject} has no field ${received}, only ${listOf(keys)}.`;
    if (expected === 'Object') return `${subject} must be an object with ${listOf(keys.slice(0, 2))}.`;
    return `${subject} needs ${expected.replaceAll('"', '')}.`;
  });
}

const ARGUMENTS = v.pipe(
  v.custom<JsonObject>(isObject, 'input must be an object of arguments.'),
  v.check(
    (input) => !matcherFault(input),
    ({ input }) => matcherFault(input) ?? '',
  ),
);

const CALL = v.pipe(
  fields('An expected call', {
    tool: v.string('An expected call needs the name of a tool.'),
    input: v.nullish(ARGUMENTS),
  }),
  v.transform(({ tool, input }) => (input ? { tool, input } : { tool })),
);

const CASE = v.pipe(
  fields('A case', {
    prompt: v.string('A case needs a prompt, as text. Put it in quotes.'),
    expect: v.array(CALL, 'A case needs expect: a list of calls, or [] for no call.'),
    model_written: v.optional(v.unknown()),
  }),
  v.transform(({ model_written, ...draft }) => ({ ...draft, ...(model_written === true && { modelWritten: true }) })),
);

const NOT_A_LIST = 'Expected a list of cases, each with a prompt and an expect.';
const CASES = v.pipe(
  v.array(v.unknown(), NOT_A_LIST),
  v.maxLength(RUN_LIMITS.cases, `There are more than ${formatCount(RUN_LIMITS.cases)} cases, which is the limit.`),
  v.array(CASE),
);

/** A bare list is version 1 for good. A later version has to say so, as `{ version, cases }`. */
const VERSION = v.literal(
  1,
  ({ received }) => `This is version ${received} of the format. Update Toolwright to read it.`,
);
const VERSIONED = v.object({ version: v.optional(VERSION), cases: CASES }, NOT_A_LIST);

/** Reads a file of cases in YAML or JSON. Throws only `ImportError`. */
export async function readCases(text: string, fileName?: string): Promise<CaseDraft[]> {
  const source = await readData(text, { fileName });
  const { value } = source;
  // JSON Lines with a single line reads as one object.
  const schema = !isObject(value) ? CASES : 'cases' in value || !('prompt' in value) ? VERSIONED : CASE;
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return 'cases' in output ? output.cases : [output].flat();
  const [{ message, path = [] }] = issues;
  throw new ImportError(message, source.positionOf(path.map(({ key }) => key) as Path));
}
