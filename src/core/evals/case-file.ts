import * as v from 'valibot';
import { isObject, type Json, type JsonObject, type Path } from '../document/json';
import type { Position } from '../document/locate';
import { ImportError } from '../formats/import-error';
import { checkSize } from '../formats/text/decode';
import { readData } from '../formats/text/read-data';
import { formatCount } from '../words';
import type { CaseDraft } from '../workspace/cases';
import { CASE } from './case-fields';
import { headerIn, readTable } from './case-table';
import { RUN_LIMITS } from './limits';

const NOT_A_LIST = 'Expected a list of cases, each with a prompt and an expect.';
const CASES = v.pipe(
  v.array(v.unknown(), NOT_A_LIST),
  v.maxLength(RUN_LIMITS.cases, `There are more than ${formatCount(RUN_LIMITS.cases)} cases, which is the limit.`),
  v.array(CASE),
);

/** Version 2 only added fields. One that changes a meaning has to say so, as `{ version, cases }`. */
const VERSION = v.picklist(
  [1, 2],
  ({ received }) => `This is version ${received} of the format. Update Toolwright to read it.`,
);
const VERSIONED = v.object({ version: v.optional(VERSION), cases: CASES }, NOT_A_LIST);

/** For a text that holds no tools: whether a fault in it is better explained by reading it as cases. */
export function looksLikeCases(text: string): boolean {
  return /\b(expect|eventually|never|reply)["']?:/.test(text) || headerIn(text) !== undefined;
}

/** Reads a file of cases in YAML, JSON or CSV, whose cells take their types from `tools`. Throws only `ImportError`. */
export async function readCases(
  text: string,
  fileName?: string,
  tools: readonly JsonObject[] = [],
): Promise<CaseDraft[]> {
  checkSize(text.length);
  const header = headerIn(text);
  if (header) {
    const rows = await readTable(text, header, tools);
    return casesIn(
      rows.map(({ value }) => value),
      ([index]) => ({ line: rows[Number(index)]?.line ?? 1, column: 1 }),
    );
  }
  if (/\.[ct]sv$/i.test(fileName ?? '')) {
    throw new ImportError('A table of cases needs a header, with a prompt column and another such as tool.');
  }
  const source = await readData(text, { fileName });
  return casesIn(source.value, (path) => source.positionOf(path));
}

function casesIn(value: Json, positionOf: (path: Path) => Position): CaseDraft[] {
  // JSON Lines with a single line reads as one object.
  const isOne = isObject(value) && !('cases' in value) && ('prompt' in value || 'history' in value);
  const schema = isOne ? CASE : isObject(value) ? VERSIONED : CASES;
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return 'cases' in output ? output.cases : [output].flat();
  const [{ message, path = [] }] = issues;
  throw new ImportError(message, positionOf(path.map(({ key }) => key) as Path));
}
