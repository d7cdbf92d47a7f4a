import { equalJson, startsWith } from '../document/json';
import { printCompact } from '../document/print';
import { spliced } from '../document/splice';
import { aligned } from './aligned';
import { changesBetween, keyOfEdit } from './edits';
import { grouped } from './grouped';
import type { LeftChange, Proposal, WriteOptions } from './plan';
import { type FileEdit, type Files, withTexts } from './project';
import { readSource, type SourceReading } from './read';
import { stringsOf } from './search';
import { leftAsShared } from './sharing';
import type { SourceTool } from './tool';
import { jsonOf, stringOf, trailTo } from './traced';

/** Each attempt reads the project again, so the hunt for the edits that fail has to end somewhere. */
const MOST_ATTEMPTS = 64;
const UNCONFIRMED = 'The file was read again with this edit, and did not say what was meant.';

/** What went wrong with some edits. Where it has neither list, they broke the code. */
interface Fault {
  /** The changes that the project does not show. */
  readonly unsaid?: ReadonlySet<Proposal>;
  /** The tools that changed unasked. */
  readonly others?: readonly string[];
}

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
    if (overlap(editsOf(trial))) return {};
    const next = withTexts(files, edited(files, trial));
    const after = await readSource(next, named);
    if (after.tools.length !== before.tools.length || after.missed.length > before.missed.length) return {};

    const unsaid = new Set(await missingFromStrings(next, trial));
    const bySource = grouped(trial, ({ source }) => [source]);
    const others: string[] = [];
    for (const [index, tool] of before.tools.entries()) {
      const [own = [], now = tool] = [bySource.get(tool), after.tools[index]];
      for (const each of own) if (each.says === undefined && !shows(now, each)) unsaid.add(each);
      const strays = changesBetween(jsonOf(tool.traced), jsonOf(now.traced)).filter(
        (stray) => !own.some(({ path }) => startsWith(stray.path, path) || startsWith(path, stray.path)),
      );
      if (strays.length > 0 && !changeShared) others.push(tool.name);
    }
    return unsaid.size > 0 || others.length > 0 ? { unsaid, others } : undefined;
  }

  async function attempt(groups: readonly Proposal[][]): Promise<void> {
    const trial = groups.flat();
    if (trial.length === 0) return;
    const fault = ++attempts > MOST_ATTEMPTS ? {} : await faultOf([...accepted, ...trial]);
    if (!fault) return void accepted.push(...trial);
    const sound = groups.filter((group) => !group.some((each) => fault.unsaid?.has(each)));
    if (groups.length === 1 || attempts >= MOST_ATTEMPTS) {
      const others = groups.length === 1 && sound.length === 1 ? fault.others : [];
      left.push(...trial.map((each) => leftFor(each, others)));
      return;
    }
    // One edit may spoil another, so those that failed get a turn of their own.
    const isSplit = sound.length > 0 && sound.length < groups.length;
    const first = new Set(isSplit ? sound : groups.slice(0, groups.length >> 1));
    await attempt([...first]);
    await attempt(groups.filter((group) => !first.has(group)));
  }

  // Changes that ask for the same edits stand or fall together.
  const groups = grouped(proposals, ({ edits }) => (edits.length > 0 ? [edits.map(keyOfEdit).join()] : []));
  if (groups.size > 0) await attempt([...groups.values()]);
  return { accepted, left };
}

function shows({ traced }: SourceTool, { path, value }: Proposal): boolean {
  const now = trailTo(traced, path)[path.length];
  if (equalJson(now && jsonOf(now), value)) return true;
  return now?.kind === 'text' && typeof value === 'string' && aligned(now, value) !== undefined;
}

/** Of the changes whose literal was found by its text, those that no string of the edited file says. */
async function missingFromStrings(files: Files, proposals: readonly Proposal[]): Promise<Proposal[]> {
  const missing: Proposal[] = [];
  for (const [file, sought] of grouped(proposals, ({ says, edits }) => (says ? edits.map((edit) => edit.file) : []))) {
    const values = (await stringsOf(files, file)).map(({ text }) => stringOf(text));
    const known = new Set(values);
    const isSaid = ({ says = '', edits }: Proposal): boolean =>
      known.has(says) ||
      values.some((value) => value.length >= (edits[0]?.content.length ?? 0) / 2 && says.includes(value));
    missing.push(...sought.filter((each) => !isSaid(each)));
  }
  return missing;
}

/** The new text of each file that the proposals touch. */
export function edited(files: Files, proposals: readonly Proposal[]): Map<string, string> {
  return splicedFiles(files, editsOf(proposals));
}

export function splicedFiles(files: Files, all: readonly FileEdit[]): Map<string, string> {
  const byFile = grouped(all, ({ file }) => [file]);
  return new Map([...byFile].map(([file, edits]) => [file, spliced(files.read(file) ?? '', edits)]));
}

function leftFor(proposal: Proposal, others: readonly string[] = []): LeftChange {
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
