import { asString, equalJson, isArray, isObject, type Json, type Path, toPointer, valueAt } from '../document/json';
import { printCompact } from '../document/print';
import { aligned } from './aligned';
import { changesBetween, editsFor, isRefusal, reword, textsIn } from './edits';
import { searchedPaths } from './folder';
import { grouped } from './grouped';
import type { LeftChange, Proposal, ToolEdit, WriteOptions } from './plan';
import type { FileEdit, Files, Span } from './project';
import type { SourceReading } from './read';
import { openSearch, type Search } from './search';
import { type Rewording, Sharing } from './sharing';
import type { SourceTool } from './tool';
import { type Change, jsonOf, type Refusal, stringOf, type Text, trailTo } from './traced';

interface Subject extends ToolEdit {
  readonly name: string;
  readonly source?: SourceTool;
}

const PROSE = /^(description|title)$/;

/** Finds the edits for each change: by the way its tool was read if that shows the text, and else by searching. */
export async function propose(
  files: Files,
  reading: SourceReading,
  tools: readonly ToolEdit[],
  { named, changeShared }: WriteOptions,
): Promise<{ proposals: Proposal[]; left: LeftChange[] }> {
  const byName = grouped(reading.tools, ({ name }) => [name]);
  const subjects = tools.map((tool) => subjectOf(tool, byName));
  const untraced = subjects.flatMap((subject) =>
    proseIn(subject.base).flatMap(({ path, value }) =>
      isTraced(subject, path) || alignedText(subject, path) ? [] : [{ subject, path, value }],
    ),
  );
  // A text that was not traced, such as one in an output schema, may share its string with one that is edited.
  const reworded = new Set(
    subjects.flatMap(({ base, edited }) =>
      proseIn(base).flatMap(({ path, value }) => (valueAt(edited, path) === value ? [] : value)),
    ),
  );
  const isSought = untraced.some(({ value }) => reworded.has(value));
  const values = untraced.map(({ value }) => value);
  const search: Search = isSought ? await openSearch(files, named ?? searchedPaths(files), values) : () => [];
  const sharing = new Sharing([
    ...reading.tools.flatMap((source) =>
      textsIn(source.traced).map((each) => ({ ...each, source, tool: source.name })),
    ),
    ...untraced.flatMap(({ subject: { name, source }, path, value }) =>
      search(value, name, path).map((text) => ({ tool: name, source, path, text })),
    ),
  ]);
  const proposals: Rewording[] = [];
  const left: LeftChange[] = [];
  const placesOf = (spans: readonly Span[]) => spans.map((span) => files.placeOf(span));

  function take(subject: Subject, change: Change): void {
    const { name: tool, source, base, edited = {} } = subject;
    const { path, value } = change;
    const code = value === undefined ? undefined : printCompact(value);
    const leave = (reason: string, spans: readonly Span[]): void =>
      void left.push({ tool, path, reason, code, places: placesOf(spans) });
    function settle(outcome: readonly FileEdit[] | Refusal, text?: Text, says?: string): void {
      if (isRefusal(outcome)) {
        left.push({ tool, path, reason: outcome.reason, code: outcome.code, places: placesOf([outcome.span]) });
      } else proposals.push({ tool, ...change, source, text, says, edits: outcome, places: placesOf(outcome) });
    }

    const now = source && jsonOf(source.traced);
    const old = valueAt(base, path);
    const isKnown = source?.unread.every(({ pointer }) => !`${toPointer(path)}/`.startsWith(`${pointer}/`));
    if (isKnown && equalJson(valueAt(now, path), value)) return settle([]);
    if (source && isTraced(subject, path)) {
      const target = trailTo(source.traced, path)[path.length];
      const wanted = applied(now, changesBetween(base, edited)) ?? {};
      return settle(
        editsFor(source.traced, change, wanted, sharing.count),
        target?.kind === 'text' ? target : undefined,
      );
    }
    const isProse = typeof old === 'string' && typeof value === 'string' && PROSE.test(String(path.at(-1)));
    const filledIn = alignedText(subject, path);
    if (filledIn && isProse) return settle(reword(filledIn, value, sharing.count), filledIn);
    const [text, ...others] = isProse ? search(old, tool, path) : [];
    if (text && others.length > 0) {
      return leave(
        'This text is written in several places, and nothing tells which is this tool’s.',
        [text, ...others].map(({ span }) => span),
      );
    }
    if (text && isProse) return settle(reword(text, value, sharing.count), text, value);
    if (!source) {
      return leave(
        isProse
          ? 'No string in the source holds this text.'
          : 'This tool’s declaration was not found, so only its texts can be changed.',
        [],
      );
    }
    leave(
      isKnown
        ? 'The source does not say what the base does here. It may have changed since.'
        : 'This is computed, so there is no safe place to write it.',
      [source.placeOf(path)],
    );
  }

  for (const subject of subjects.filter(({ base, edited }) => base && edited)) {
    for (const change of changesBetween(subject.base, subject.edited)) take(subject, change);
  }

  const settled = sharing.settle(files, proposals, changeShared);
  return { proposals: settled.proposals, left: [...left, ...settled.left] };
}

function subjectOf(tool: ToolEdit, byName: ReadonlyMap<string, SourceTool[]>): Subject {
  const name = asString((tool.base ?? tool.edited)?.name) ?? '';
  let namesakes = (byName.get(name) ?? []).filter(({ place }) => tool.file === undefined || place.file === tool.file);
  for (const key of ['description', 'input_schema']) {
    if (namesakes.length > 1) {
      namesakes = namesakes.filter(({ definition }) => equalJson(definition[key], tool.base?.[key]));
    }
  }
  return { ...tool, name, source: namesakes.length === 1 ? namesakes[0] : undefined };
}

/** Whether the source, as it was read, says at this path what the base does. */
function isTraced({ source, base }: Subject, path: Path): boolean {
  if (!source) return false;
  const trail = trailTo(source.traced, path);
  const target = trail[path.length];
  if (target?.kind === 'text') return stringOf(target) === valueAt(base, path);
  return trail.length >= path.length && equalJson(target && jsonOf(target), valueAt(base, path));
}

/** A text that is partly computed, as the base says that it came out. */
function alignedText({ source, base }: Subject, path: Path): Text | undefined {
  const [text, value] = [source && trailTo(source.traced, path)[path.length], valueAt(base, path)];
  return text?.kind === 'text' && typeof value === 'string' ? aligned(text, value) : undefined;
}

function proseIn(value: Json | undefined, path: Path = []): { path: Path; value: string }[] {
  if (typeof value === 'string') return PROSE.test(String(path.at(-1))) ? [{ path, value }] : [];
  if (isArray(value)) return value.flatMap((item, index) => proseIn(item, [...path, index]));
  return isObject(value) ? Object.entries(value).flatMap(([key, member]) => proseIn(member, [...path, key])) : [];
}

/** A value with the changes made, as far as it has places for them. */
export function applied(root: Json | undefined, changes: readonly Change[]): Json | undefined {
  function set(within: Json | undefined, [key, ...rest]: Path, value: Json | undefined): Json | undefined {
    if (key === undefined) return value;
    if (isArray(within)) {
      return within.map((item, index) => (index === Number(key) ? (set(item, rest, value) ?? null) : item));
    }
    if (!isObject(within)) return within;
    const members = Object.entries({ ...within, [key]: set(valueAt(within, [key]), rest, value) });
    return Object.fromEntries(members.filter(([, member]) => member !== undefined));
  }
  return changes.reduce((result, { path, value }) => set(result, path, value), root);
}
