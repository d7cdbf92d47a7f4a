import { EditError } from '../../document/edit';
import type { Json, Path } from '../../document/json';
import type { Span } from '../../document/written';
import { changesBetween, editsBetween, isRefusal, keyOfSpan } from '../../source/edits';
import { projectOf } from '../../source/project';
import { readSource } from '../../source/read';
import type { Gap } from '../../source/tool';
import { doubtsIn, jsonOf, type Traced, trailTo } from '../../source/traced';
import { type Holder, holdersOf, knownPart } from './choose';
import { checkDensity } from './items';
import { joinParts, type Parsed, TextFault, type Wanted } from './source';

export type CodeSyntax = 'JavaScript' | 'Python';

const NOT_DATA = 'This tool is declared by code, and is left out here. Take this code by itself.';
/** Enough for the key before a value, with its quotes, its colon and a line break. */
const KEY_REACH = 200;

/** Reads the objects, lists and requests of a script as data, through its language's reader. Nothing is run. */
export async function parseCode(text: string, syntax: CodeSyntax, isWanted: Wanted): Promise<Parsed> {
  checkDensity(text, syntax);
  const file = syntax === 'Python' ? 'data.py' : 'data.ts';
  const { tools, missed, dataIn } = await readSource(projectOf({ [file]: text }), [file], true);
  const roots = dataIn(file);
  const holders = holdersOf(roots, tools);
  const held = new Set(holders.flatMap((holder) => holder.tools));
  const gaps: Gap[] = [
    ...missed,
    ...[...held].flatMap(({ unread }) => unread.filter(({ pointer }) => pointer === '')),
    ...tools.filter((tool) => !held.has(tool)).map(({ place }) => ({ place, reason: NOT_DATA })),
  ];
  const others =
    holders.length > 0 ? [] : roots.map(knownPart).map((traced) => ({ traced, value: jsonOf(traced) ?? null }));
  const wanted = [...holders, ...others.filter(({ value }) => isWanted(value))];
  const [gap] = gaps;
  if (wanted.length === 0 && gap) throw new TextFault(gap.reason, gap.place.start);
  if (roots.length === 0) throw new TextFault('This code has no object or list to read.', 0);

  const parsed = parsedFrom(wanted.length > 0 ? wanted : others, text, syntax);
  const left = gaps
    .filter(({ place }) => !parsed.unread.some(({ start }) => start === place.start))
    .map(({ place: { start, end }, reason }) => ({ start, end, reason, isSuspicion: true }));
  return { ...parsed, unread: [...parsed.unread, ...left] };
}

/** Values that are written in one text, and may share parts. */
export function parsedFrom(parts: readonly Omit<Holder, 'tools'>[], text: string, syntax: CodeSyntax): Parsed {
  let shared: ReadonlySet<string> | undefined;

  function edit(root: Traced, path: Path, value: Json): ReturnType<Parsed['edit']> {
    const target = trailTo(root, path)[path.length];
    if (!target) throw new EditError('This is not written in the code.');
    shared ??= sharedIn(parts.map(({ traced }) => traced));
    for (const change of changesBetween(jsonOf(target), value, path)) {
      const isShared = trailTo(root, change.path).some(({ span }) => shared?.has(keyOfSpan(span)));
      if (isShared) throw new EditError('Other places use this value too.');
    }
    const outcome = editsBetween(target, value);
    if (isRefusal(outcome)) throw new EditError(outcome.reason);
    return [...outcome];
  }

  const parsed = parts.map(
    ({ traced, value }): Parsed => ({
      value,
      syntax,
      spanOf: (path) => spanIn(traced, path, text),
      unread: doubtsIn(traced).map(({ path, span: { start, end }, reason }) => ({
        path,
        start,
        end,
        reason: `${reason} Code is never run.`,
        isSuspicion: true,
      })),
      edit: (path, changed) => edit(traced, path, changed),
    }),
  );
  return joinParts(parsed, syntax);
}

/** Every value that is a part of these, as often as it is one. */
export function* partsIn(values: Iterable<Traced>): Generator<Traced> {
  const waiting = [...values];
  for (let part = waiting.pop(); part; part = waiting.pop()) {
    yield part;
    const inner = part.kind === 'list' ? part.items : part.kind === 'object' ? part.members.values() : [];
    for (const each of inner) waiting.push(each);
  }
}

function sharedIn(roots: readonly Traced[]): Set<string> {
  const [seen, shared] = [new Set<string>(), new Set<string>()];
  for (const { span } of partsIn(roots)) (seen.has(keyOfSpan(span)) ? shared : seen).add(keyOfSpan(span));
  return shared;
}

function spanIn(root: Traced, path: Path, text: string): Span {
  const trail = trailTo(root, path);
  const { kind, span } = trail.at(-1) ?? root;
  const key = trail.at(-2)?.kind === 'object' ? keyBefore(span.start, String(path[trail.length - 2]), text) : undefined;
  if (kind === 'object' || kind === 'list') return key ?? { start: span.start, end: span.start + 1 };
  return { start: (key ?? span).start, end: span.end };
}

/** There is none where the value is a constant from elsewhere. */
function keyBefore(offset: number, key: string, text: string): Span | undefined {
  const from = Math.max(0, offset - key.length - KEY_REACH);
  const start = from + text.slice(from, offset).lastIndexOf(key);
  const quote = /^(["']?)\s*[:=][\s(]*$/.exec(text.slice(start + key.length, offset))?.[1];
  if (start < from || quote === undefined) return undefined;
  return { start: start - quote.length, end: start + key.length + quote.length };
}
