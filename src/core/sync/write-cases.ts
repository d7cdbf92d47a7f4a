import * as v from 'valibot';
import { EditError } from '../document/edit';
import { asArray, entriesOf, equalJson, isArray, type Json, type JsonObject, valueAt } from '../document/json';
import { spliced } from '../document/splice';
import { CASE, fileCase } from '../evals/case-fields';
import { readCases } from '../evals/case-file';
import { titleOf } from '../evals/describe';
import { casesAsYaml } from '../evals/write-cases';
import { ImportError } from '../formats/import-error';
import { readData } from '../formats/text/read-data';
import type { ChangedFile, LeftChange, WritePlan } from '../source/plan';
import type { Files } from '../source/project';
import type { CaseDraft } from '../workspace/cases';
import { isTable } from './edits';
import { saysSame } from './follow-cases';
import type { EditedCaseFile } from './snapshot';

/** Where cases go in a project that has no file of them. */
export const NEW_CASE_FILE = 'toolwright.cases.yaml';

/** Edits a file of cases where it stands, so that its comments and the cases that did not change stay as they are. */
export async function planCases(
  files: Files,
  path: string,
  before: readonly CaseDraft[] | undefined,
  edited: EditedCaseFile['cases'],
): Promise<Pick<WritePlan, 'files' | 'left'>> {
  const left: LeftChange[] = [];
  const places = before ? [files.placeOf({ file: path, start: 0, end: 0 })] : [];
  // A case that is half written would make the whole file unreadable.
  const cases = edited.flatMap((each) => {
    const [issue] = v.safeParse(CASE, fileCase(each.draft)).issues ?? [];
    if (!issue) return each;
    left.push({ tool: titleOf(each.draft), path: [], places, reason: issue.message });
    const was = before?.[each.index ?? -1];
    return was ? { ...each, draft: was } : [];
  });
  const drafts = cases.map(({ draft }) => draft);
  function leave(reason: string): Pick<WritePlan, 'files' | 'left'> {
    const changed = drafts.filter((draft) => !before?.some((was) => saysSame(was, draft)));
    const code = changed.length > 0 ? casesAsYaml(changed) : undefined;
    return { files: [], left: [...left, { tool: path, path: [], places, reason, code }] };
  }

  if (!before) {
    if (files.has(path)) return leave('A file of this name is there already, and is not read as cases.');
    return { files: drafts.length > 0 ? [{ path, before: '', after: casesAsYaml(drafts), isNew: true }] : [], left };
  }
  if (isTable(path)) return leave('A table of cases is only read. Change it in the spreadsheet.');
  try {
    const file = await rewritten(path, files.read(path) ?? '', before, cases);
    const read = await readCases(file.after, path);
    const isRight =
      read.length === drafts.length &&
      drafts.every((draft, index) => saysSame(v.parse(CASE, fileCase(draft)), read[index] ?? draft));
    if (!isRight) return leave('The file was read again with this edit, and did not say what was meant.');
    return { files: file.after === file.before ? [] : [file], left };
  } catch (error) {
    if (error instanceof EditError || error instanceof ImportError) return leave(error.message);
    throw error;
  }
}

async function rewritten(
  path: string,
  text: string,
  before: readonly CaseDraft[],
  cases: EditedCaseFile['cases'],
): Promise<ChangedFile> {
  const source = await readData(text, { fileName: path });
  const isOne = !isArray(source.value) && valueAt(source.value, ['cases']) === undefined;
  const at = isOne || isArray(source.value) ? [] : ['cases'];
  const written = isOne ? [source.value] : asArray(valueAt(source.value, at));
  const next = cases.map(({ index = -1, draft }) => {
    const was = before[index];
    return was ? withFields(written[index], fileCase(was), fileCase(draft)) : fileCase(draft);
  });
  const value = isOne && next.length === 1 ? (next[0] ?? null) : next;
  return { path, before: text, after: spliced(text, source.edit(at, value)) };
}

/** A field that did not change keeps the spelling that the file has for it. */
function withFields(written: Json | undefined, was: JsonObject, now: JsonObject): JsonObject {
  const isSame = (key: string): boolean => equalJson(was[key], now[key]);
  const kept = entriesOf(written).flatMap(([key, value]) => {
    const next = isSame(key) ? value : now[key];
    return next === undefined ? [] : [[key, next] as const];
  });
  return Object.fromEntries([...kept, ...entriesOf(now).filter(([key]) => !isSame(key))]);
}
