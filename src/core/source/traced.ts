import type { Json, Path } from '../document/json';
import { noteSpelling } from '../document/spelling';
import type { Splice } from '../document/splice';
import type { FileEdit, Span } from './project';

/** Something that only running the code would tell. The reason is a sentence for the user. */
export interface Doubt {
  readonly span: Span;
  readonly reason: string;
  /** The file does not parse. */
  readonly isBroken?: boolean;
}

/** A JSON value that remembers where each part of it was written. Every language's reader produces these. */
export type Traced = Text | Scalar | TracedList | TracedObject | Unknown;

interface Written {
  readonly span: Span;
  /** Makes a change at or below this value, other than rewording a `Text`. The deepest one that answers is used. */
  readonly write?: Writer;
}

export interface Text extends Written {
  readonly kind: 'text';
  readonly pieces: readonly Piece[];
}

export interface Scalar extends Written {
  readonly kind: 'scalar';
  readonly value: null | boolean | number | bigint;
}

export interface TracedList extends Written {
  readonly kind: 'list';
  readonly items: readonly Traced[];
  /** Why there may be other items than these. */
  readonly doubt?: Doubt;
}

export interface TracedObject extends Written {
  readonly kind: 'object';
  readonly members: ReadonlyMap<string, Traced>;
  /** Why there may be other members than these, or other values for them. */
  readonly doubt?: Doubt;
  /** Where this object's code refers to the text at a path, which is written elsewhere. The nearest comes first. */
  readonly references?: (path: Path) => readonly Reference[];
}

/** A place at which one use of a shared text can be given other words. */
export interface Reference {
  readonly span: Span;
  reword(before: string, after: string): readonly FileEdit[] | undefined;
}

export interface Unknown extends Written, Doubt {
  readonly kind: 'unknown';
  /** What to show in its place, such as `{}` for a parameter's schema. Without one it is left out. */
  readonly standIn?: Json;
}

/** A run of a text's characters. */
export interface Piece {
  readonly value: string;
  /** The literal that holds them, if one does, and where they start in its value. */
  readonly from?: { readonly literal: Literal; readonly index: number };
  /** What the literal needs after each new line break, because a dedent takes it away again. */
  readonly indent?: string;
  /** Set when `value` only stands in for what is computed here, as `${root}` does. */
  readonly doubt?: Doubt;
}

/** One string in the source, or several in the same quotes that are joined where they stand. */
export interface Literal {
  readonly span: Span;
  readonly value: string;
  /** The smallest edits that give it another value, or undefined if its quoting cannot hold that. See `respell`. */
  rewrite(value: string): readonly Splice[] | undefined;
}

/** One difference between two definitions. `value` is undefined for a member that is removed. */
export interface Change {
  readonly path: Path;
  readonly value: Json | undefined;
}

export interface Refusal extends Doubt {
  /** What to write there by hand. */
  readonly code?: string;
}

/** The change's path starts at the value that has the writer. `edited` is the whole of that value, as it should become. */
export type Writer = (change: Change, edited: Json | undefined) => readonly FileEdit[] | Refusal | undefined;

export function unknown(span: Span, reason: string, standIn?: Json): Unknown {
  return { kind: 'unknown', span, reason, standIn };
}

export function tracedObject(span: Span, members: Iterable<readonly [string, Traced | undefined]>): TracedObject {
  const present = [...members].flatMap(([key, value]) => (value ? [[key, value] as const] : []));
  return { kind: 'object', span, members: new Map(present) };
}

/** A value that a framework makes up, such as `"type": "object"`, placed at the code that it stands for. */
export function implied(value: Json, span: Span): Traced {
  if (typeof value === 'string') return { kind: 'text', span, pieces: [{ value }] };
  if (typeof value !== 'object' || value === null) return { kind: 'scalar', span, value };
  if (Array.isArray(value)) return { kind: 'list', span, items: value.map((item: Json) => implied(item, span)) };
  return tracedObject(
    span,
    Object.entries(value).map(([key, member]) => [key, member === undefined ? undefined : implied(member, span)]),
  );
}

export function stringOf({ pieces }: Text): string {
  return pieces.map(({ value }) => value).join('');
}

export function jsonOf(traced: Traced): Json | undefined {
  switch (traced.kind) {
    case 'text':
      return stringOf(traced);
    case 'scalar':
      return traced.value;
    case 'list':
      return traced.items.map(jsonOf).filter((item) => item !== undefined);
    case 'object':
      return objectOf(traced);
    case 'unknown':
      return traced.standIn;
  }
}

function objectOf({ members }: TracedObject): Json {
  const entries: [string, Json][] = [];
  members.forEach((member, key) => {
    const value = jsonOf(member);
    if (value !== undefined) entries.push([key, value]);
  });
  const object = Object.fromEntries(entries);
  if (/^\d/.test(Object.keys(object)[0] ?? '')) noteSpelling(object).keyOrder = [...members.keys()];
  return object;
}

export function childOf(traced: Traced, key: string | number): Traced | undefined {
  if (traced.kind === 'list') return traced.items[Number(key)];
  return traced.kind === 'object' ? traced.members.get(String(key)) : undefined;
}

/** The values from the root down to a path, as far as it leads. */
export function trailTo(root: Traced, path: Path): Traced[] {
  const [key, ...rest] = path;
  const child = key === undefined ? undefined : childOf(root, key);
  return child ? [root, ...trailTo(child, rest)] : [root];
}

/** Nearly all that is read is known, and this tells so without making a path for each part. */
function isKnown(traced: Traced): boolean {
  if (traced.kind === 'text') return !traced.pieces.some(({ doubt }) => doubt);
  if (traced.kind === 'list') return !traced.doubt && traced.items.every(isKnown);
  if (traced.kind !== 'object') return traced.kind === 'scalar';
  for (const member of traced.members.values()) if (!isKnown(member)) return false;
  return !traced.doubt;
}

export function doubtsIn(traced: Traced, path: Path = []): (Doubt & { readonly path: Path })[] {
  if (isKnown(traced)) return [];
  const here = (doubt?: Doubt): (Doubt & { path: Path })[] =>
    doubt ? [{ path, span: doubt.span, reason: doubt.reason }] : [];
  switch (traced.kind) {
    case 'scalar':
      return [];
    case 'unknown':
      return here(traced);
    case 'text':
      return here(traced.pieces.find(({ doubt }) => doubt)?.doubt);
    case 'object':
      return [...here(traced.doubt), ...[...traced.members].flatMap(([key, each]) => doubtsIn(each, [...path, key]))];
    case 'list': {
      // An item that is left out shifts the rest, so the doubt is about the whole list.
      const missing = traced.items.find(
        (item): item is Unknown => item.kind === 'unknown' && item.standIn === undefined,
      );
      if (missing) return here(missing);
      return [...here(traced.doubt), ...traced.items.flatMap((item, index) => doubtsIn(item, [...path, index]))];
    }
  }
}
