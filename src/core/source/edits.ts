import { equalJson, isArray, isObject, type Json, type Path, valueAt } from '../document/json';
import { printCompact } from '../document/print';
import { type Splice, spliced } from '../document/splice';
import { hunksBetween } from './hunks';
import type { FileEdit, Span } from './project';
import {
  type Change,
  doubtsIn,
  jsonOf,
  type Literal,
  type Piece,
  type Refusal,
  stringOf,
  type Text,
  type Traced,
  trailTo,
} from './traced';

/** How many texts a literal is a part of. Where new words could go in either of two, they go in the less shared. */
export type Uses = (literal: Literal) => number;

const COMPUTED = 'This text is computed, so the change has no literal to go in.';

/** The differences between two values, each as deep as it can be placed. Lists of other than objects change whole. */
export function changesBetween(before: Json | undefined, after: Json | undefined, path: Path = []): Change[] {
  if (equalJson(before, after)) return [];
  const keys = sharedKeys(before, after);
  if (!keys) return [{ path, value: after }];
  return keys.flatMap((key) => changesBetween(valueAt(before, [key]), valueAt(after, [key]), [...path, key]));
}

function sharedKeys(before: Json | undefined, after: Json | undefined): Path | undefined {
  if (isObject(before) && isObject(after)) return [...new Set([...Object.keys(after), ...Object.keys(before)])];
  const arePaired = isArray(before) && isArray(after) && before.length === after.length && before.every(isObject);
  return arePaired ? [...before.keys()] : undefined;
}

export function isRefusal(outcome: readonly FileEdit[] | Refusal): outcome is Refusal {
  return 'reason' in outcome;
}

export function keyOfSpan({ file, start, end }: Span): string {
  return `${start}:${end}:${file}`;
}

export function keyOfEdit(edit: FileEdit): string {
  return `${keyOfSpan(edit)}\0${edit.content}`;
}

/** The edits that make a value say `edited`, or the first reason why it cannot. */
export function editsBetween(root: Traced, edited: Json): readonly FileEdit[] | Refusal {
  const edits = new Map<string, FileEdit>();
  for (const change of changesBetween(jsonOf(root), edited)) {
    const outcome = editsFor(root, change, edited);
    if (isRefusal(outcome)) return outcome;
    for (const edit of outcome) edits.set(keyOfEdit(edit), edit);
  }
  return [...edits.values()];
}

/** The edits for one of the changes that make `root` say `edited`. */
export function editsFor(root: Traced, change: Change, edited: Json, uses?: Uses): readonly FileEdit[] | Refusal {
  const { path, value } = change;
  const trail = trailTo(root, path);
  const nearest = trail.at(-1) ?? root;
  const isThere = trail.length > path.length;
  const code = value === undefined ? undefined : printCompact(value);
  if (isThere && nearest.kind === 'text' && typeof value === 'string') {
    const outcome = reword(nearest, value, uses);
    // A text that the framework made up has no literal yet, and a writer may give it one.
    if (!isRefusal(outcome) || nearest.pieces.some(({ from, doubt }) => from ?? doubt)) return outcome;
  }
  const [doubt] = isThere || nearest.kind === 'unknown' ? doubtsIn(nearest) : [];
  if (doubt) return { span: doubt.span, reason: doubt.reason, code };
  for (const [depth, { write }] of [...trail.entries()].reverse()) {
    const outcome = write?.({ path: path.slice(depth), value }, valueAt(edited, path.slice(0, depth)));
    if (outcome) return outcome;
  }
  return { span: nearest.span, reason: 'The code works this out, so there is no safe place to write it.', code };
}

/** Gives a text another value by changing the literals that it is made of. */
export function reword(text: Text, value: string, uses: Uses = () => 1): readonly FileEdit[] | Refusal {
  const refusal = (reason: string, span = text.span): Refusal => ({ span, reason, code: printCompact(value) });
  let offset = 0;
  const placed = text.pieces.map((piece) => {
    offset += piece.value.length;
    return { piece, start: offset - piece.value.length, end: offset };
  });
  const cost = ({ from, doubt }: Piece): number => (from && !doubt ? uses(from.literal) : Number.MAX_SAFE_INTEGER);
  const splices = new Map<Literal, Splice[]>();

  for (const hunk of hunksBetween(stringOf(text), value)) {
    const touched = placed.filter(({ start, end }) => start <= hunk.end && end >= hunk.start);
    // Words that start a line go after its margin, which lies between two pieces.
    const endsLine = ({ piece, end }: (typeof placed)[number]): number =>
      Number(end === hunk.start && piece.value.endsWith('\n'));
    const [home] = touched.toSorted((a, b) => cost(a.piece) - cost(b.piece) || endsLine(a) - endsLine(b));
    if (!home) return refusal(COMPUTED);
    for (const each of touched) {
      const { from, doubt, indent = '' } = each.piece;
      const [start, end] = [Math.max(hunk.start, each.start), Math.min(hunk.end, each.end)];
      const content = each === home ? hunk.content.replaceAll(/\n(?![\r\n])/g, `\n${indent}`) : '';
      if (start === end && content === '') continue;
      if (!from || doubt) return refusal(COMPUTED, doubt?.span);
      const shift = from.index - each.start;
      const list = splices.get(from.literal) ?? [];
      splices.set(from.literal, list);
      list.push({ start: start + shift, end: end + shift, content });
    }
  }

  const edits: FileEdit[] = [];
  for (const [literal, list] of splices) {
    const rewritten = literal.rewrite(spliced(literal.value, list));
    if (!rewritten) return refusal('The quoting of this string cannot hold the new text.', literal.span);
    edits.push(...rewritten.map((splice) => ({ ...splice, file: literal.span.file })));
  }
  return edits;
}

/** Every text in a value, with its path. */
export function textsIn(traced: Traced, path: Path = []): { readonly path: Path; readonly text: Text }[] {
  if (traced.kind === 'text') return [{ path, text: traced }];
  if (traced.kind === 'list') return traced.items.flatMap((item, index) => textsIn(item, [...path, index]));
  return traced.kind === 'object' ? [...traced.members].flatMap(([key, each]) => textsIn(each, [...path, key])) : [];
}
