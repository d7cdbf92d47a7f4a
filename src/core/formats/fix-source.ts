import { applyOperations, EditError } from '../document/edit';
import { equalJson, type Json, type Path, startsWith, valueAt } from '../document/json';
import { type ParsedDocument, parseDocument } from '../document/parse';
import { printCompact } from '../document/print';
import { type Splice, spliced } from '../document/splice';
import { atTheirLevels } from '../lint/check';
import { type Fixed, fixRepeatedly, safeFixesFor, safeFixesOf } from '../lint/fix-all';
import type { Fix } from '../lint/rule';
import { runRequestRules } from '../lint/run';
import { allAtOnce } from '../steps';
import { sum } from '../sum';
import { ImportError } from './import-error';
import { sourceOperations } from './origin';
import { type ReadOptions, readTools } from './read';
import { type Chosen, type RequestToCheck, requestsToCheck } from './subjects';
import type { Source } from './text/source';
import type { ImportedText, Located } from './types';

interface Mend {
  readonly path: Path;
  readonly value: Json;
  readonly splices: readonly Splice[];
  readonly count: number;
}

export interface FixedSource {
  /** As read again from the edited text. */
  readonly imported: ImportedText;
  readonly count: number;
}

type FixOptions = ReadOptions & Chosen;

/** Makes every fix that keeps the meaning, in the input's own text. */
export async function fixSource(original: ImportedText, options: FixOptions): Promise<FixedSource> {
  let fixed = { imported: original, count: 0 };
  // One after the other, because a request holds its tools.
  for (const mendsIn of [toolMends, bodyMends]) {
    const { imported } = fixed;
    const mends = requestsToCheck(imported, options).flatMap((request) => mendsIn(imported.source, request));
    const next = await applyMends(imported, mends, options);
    fixed = { imported: next.imported, count: fixed.count + next.count };
  }
  return fixed;
}

function toolMends(source: Source, { tools, subjects, target }: RequestToCheck): Mend[] {
  return subjects.flatMap((subject, index) =>
    mend(source, tools[index], (definition) => safeFixesFor(definition, subject, target)),
  );
}

function bodyMends(source: Source, { body, subjects, target }: RequestToCheck): Mend[] {
  return mend(source, body, (value) => {
    const request = { ...target.request, ...(value as object), model: target.model };
    const problems = atTheirLevels(allAtOnce(runRequestRules(subjects, { ...target, request }, 'cheap')), target);
    return safeFixesOf(problems.filter(({ toolId }) => toolId === undefined));
  });
}

function mend(source: Source, located: Located | undefined, findFixes: (definition: Json) => Fix[]): Mend[] {
  if (!located) return [];
  const { definition, origin } = located;
  const fitting = (value: Json): Fix[] => findFixes(value).filter((fix) => sourceOperations(source, located, fix));
  const first = fitting(definition);
  if (first.length === 0 || source.unread.some(({ path }) => path && startsWith(path, origin.path))) return [];
  const start = documentOf(definition);
  try {
    const fixed = fixRepeatedly(start, (document) => (document === start ? first : fitting(document.value)));
    const value = inOwnFormat(source, located, fixed);
    return [{ path: origin.path, value, splices: source.edit(origin.path, value), count: fixed.applied.length }];
  } catch (error) {
    if (error instanceof EditError) return [];
    throw error;
  }
}

function inOwnFormat(source: Source, located: Located, { document, applied }: Fixed): Json {
  if (!located.origin.fields) return document.value;
  const operations = applied.flatMap((fix) => sourceOperations(source, located, fix) ?? []);
  return applyOperations(documentOf(valueAt(source.value, located.origin.path) ?? null), operations).value;
}

const documentOf = (value: Json): ParsedDocument => parseDocument(printCompact(value)) as ParsedDocument;

/** An edit counts only if the text, read again, says what was meant. */
async function applyMends(imported: ImportedText, mends: readonly Mend[], options: FixOptions): Promise<FixedSource> {
  if (!mends.some(({ splices }) => splices.length > 0)) return { imported, count: 0 };
  const text = spliced(
    imported.source.text,
    mends.flatMap(({ splices }) => splices),
  );
  const next = await readTools(text, { ...options, isLenient: true }).catch((error: unknown) => {
    if (error instanceof ImportError) return imported;
    throw error;
  });
  const right = mends.filter(({ path, value }) => equalJson(valueAt(next.source.value, path), value));
  if (right.length < mends.length) return applyMends(imported, right, options);
  return { imported: next, count: sum(mends.map(({ count }) => count)) };
}
