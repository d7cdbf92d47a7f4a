import { equalJson, startsWith, valueAt } from '../document/json';
import { printCompact } from '../document/print';
import { spliced } from '../document/splice';
import { changesBetween, keyOfEdit } from './edits';
import { grouped } from './grouped';
import type { LeftChange, Proposal, WriteOptions } from './plan';
import { type FileEdit, type Files, openFiles } from './project';
import { leftAsShared } from './propose';
import { readSource, type SourceReading } from './read';
import { stringsOf } from './search';
import { jsonOf, stringOf } from './traced';

/** Each attempt reads the project again, so the hunt for the edits that fail has to end somewhere. */
const MOST_ATTEMPTS = 64;
const UNCONFIRMED = 'The file was read again with this edit, and did not say what was meant.';

/** What went wrong with some edits: the other tools that they changed, or none if they failed in themselves. */
type Fault = readonly string[];

/** Keeps the proposals after which the project, read again, says what was meant and nothing else is different. */
export async function confirm(
  files: Files,
  before: SourceReading,
  proposals: readonly Proposal[],
  { named, changeShared }: WriteOptions,
): Promise<{ accepted: Proposal[]; left: LeftChange[] }> {
  const accepted = proposals.filter(({ edits }) => edits.length === 0);
  const left: LeftChange[] = [];
  let attempts = 0;

  async function faultOf(trial: readonly Proposal[]): Promise<Fault | undefined> {
    if (overlap(editsOf(trial))) return [];
    const texts = edited(files, trial);
    const next = openFiles({ paths: files.paths, read: (path) => texts.get(path) ?? files.read(path) });
    const after = await readSource(next, named);
    if (after.tools.length !== before.tools.length || after.missed.length > before.missed.length) return [];

    for (const [file, sought] of grouped(trial, ({ says, edits }) => (says ? edits.map((edit) => edit.file) : []))) {
      const values = (await stringsOf(next, file)).map(({ text }) => stringOf(text));
      const known = new Set(values);
      const isSaid = ({ says = '', edits }: Proposal): boolean =>
        known.has(says) ||
        values.some((value) => value.length >= (edits[0]?.content.length ?? 0) / 2 && says.includes(value));
      if (!sought.every(isSaid)) return [];
    }

    const bySource = grouped(trial, ({ source }) => [source]);
    const others: string[] = [];
    for (const [index, tool] of before.tools.entries()) {
      const own = bySource.get(tool) ?? [];
      const now = jsonOf(after.tools[index]?.traced ?? tool.traced);
      if (own.some(({ says, path, value }) => says === undefined && !equalJson(valueAt(now, path), value))) return [];
      const strays = changesBetween(jsonOf(tool.traced), now).filter(
        (stray) => !own.some(({ path }) => startsWith(stray.path, path) || startsWith(path, stray.path)),
      );
      if (strays.length > 0) others.push(tool.name);
    }
    return others.length > 0 && !changeShared ? others : undefined;
  }

  async function attempt(groups: readonly Proposal[][]): Promise<void> {
    const trial = groups.flat();
    const fault = ++attempts > MOST_ATTEMPTS ? [] : await faultOf([...accepted, ...trial]);
    if (!fault) accepted.push(...trial);
    else if (groups.length > 1 && attempts < MOST_ATTEMPTS) {
      await attempt(groups.slice(0, groups.length >> 1));
      await attempt(groups.slice(groups.length >> 1));
    } else left.push(...trial.map((each) => leftFor(each, groups.length === 1 ? fault : [])));
  }

  // Changes that ask for the same edits stand or fall together.
  const groups = grouped(proposals, ({ edits }) => (edits.length > 0 ? [edits.map(keyOfEdit).join()] : []));
  if (groups.size > 0) await attempt([...groups.values()]);
  return { accepted, left };
}

/** The new text of each file that the proposals touch. */
export function edited(files: Files, proposals: readonly Proposal[]): Map<string, string> {
  const byFile = grouped(editsOf(proposals), ({ file }) => [file]);
  return new Map([...byFile].map(([file, edits]) => [file, spliced(files.read(file) ?? '', edits)]));
}

function leftFor(proposal: Proposal, others: Fault): LeftChange {
  const { tool, path, places, value } = proposal;
  if (others.length > 0) return leftAsShared(proposal, others);
  return { tool, path, places, reason: UNCONFIRMED, code: value === undefined ? undefined : printCompact(value) };
}

function editsOf(proposals: readonly Proposal[]): FileEdit[] {
  const distinct = new Map(proposals.flatMap(({ edits }) => edits.map((edit) => [keyOfEdit(edit), edit] as const)));
  return [...distinct.values()].sort((a, b) => a.start - b.start || a.end - b.end);
}

function overlap(sorted: readonly FileEdit[]): boolean {
  return [...grouped(sorted, ({ file }) => [file]).values()].some((edits) =>
    edits.some(({ start }, index) => start < (edits[index - 1]?.end ?? 0)),
  );
}
