import type { Node } from '@babel/types';
import type { Span } from '../project';
import { type Doubt, type Scalar, stringOf, type Text, type TracedObject, type Writer } from '../traced';
import type { Scope } from './scope';

/** What an expression stands for, as far as can be told without running it. */
export type Value = Text | Scalar | Nothing | Opaque | Dict | List | Closure | Native | Schema | Pattern;

export interface Nothing {
  readonly kind: 'nothing';
  readonly span: Span;
}

export interface Opaque extends Doubt {
  readonly kind: 'opaque';
  /** What it may be, where a condition that is not known decides. */
  readonly options?: readonly Value[];
  /** The value that this is the JSON of, since code copies a value by printing and parsing it. */
  readonly serialises?: Value;
  /** The package that it comes from, which is empty for a global, and the names that lead to it. */
  readonly origin?: { readonly module: string; readonly path: readonly string[] };
}

/** Something that code can change. A change under an unknown condition is certain only for what was made under it. */
export interface Mutable {
  readonly born: number;
}

export interface Dict extends Mutable {
  readonly kind: 'dict';
  readonly span: Span;
  readonly members: Map<string, Value | Getter>;
  /** The members that may be absent, or have another value. */
  unsure?: Map<string, Doubt>;
  /** Why there may be other members. */
  doubt?: Doubt;
  readonly node?: Node;
  /** An instance's class, or a class's parent. */
  inherits?: Value;
  /** A Map and a Set keep their entries as members. */
  readonly role?: 'Map' | 'Set' | 'module';
  /** Set on a JSON Schema that stands for Zod code. */
  readonly write?: Writer;
  readonly references?: TracedObject['references'];
  /** For each member that a spread gave, where that spread starts. */
  spreads?: Map<string, number>;
  /** Makes an instance, if this is a class. */
  readonly construct?: (self: Dict, args: readonly Value[]) => void;
}

export interface Getter {
  readonly kind: 'getter';
  readonly get: (self: Value) => Value;
}

export interface List extends Mutable {
  readonly kind: 'list';
  readonly span: Span;
  items: Value[];
  /** Why some of the items may be absent. Items that are not known stand in the list as opaque ones. */
  doubt?: Doubt;
  readonly node?: Node;
}

export interface Closure {
  readonly kind: 'closure';
  readonly span: Span;
  readonly node: Extract<Node, { params: unknown; body: Node }>;
  readonly scope: Scope;
  /** Set on a generator that a compiler made of an async function, in which `yield` stands for `await`. */
  readonly isAwaited?: boolean;
}

export interface Native {
  readonly kind: 'native';
  readonly span: Span;
  readonly call: (args: readonly Value[], span: Span) => Value;
}

/** A Zod schema, as the last of the calls that make it. The real one is built only if a tool needs it. */
export interface Schema {
  readonly kind: 'schema';
  readonly span: Span;
  /** Set where the import says which Zod it is. */
  readonly version?: 3 | 4;
  readonly receiver?: Schema;
  /** A method of the receiver, or a function of `z` such as `iso.date`. */
  readonly method: string;
  readonly args: readonly Value[];
}

export interface Pattern {
  readonly kind: 'pattern';
  readonly span: Span;
  readonly source: string;
  readonly flags: string;
}

export type Primitive = string | Scalar['value'] | undefined;

const MOST_OPTIONS = 16;
export const COMPUTED = 'This is worked out when the code runs.';

export function opaque(span: Span, reason = COMPUTED): Opaque {
  return { kind: 'opaque', span, reason };
}

export function primitive(value: Primitive, span: Span): Value {
  if (typeof value === 'string') return { kind: 'text', span, pieces: [{ value }] };
  return value === undefined ? { kind: 'nothing', span } : { kind: 'scalar', span, value };
}

/** Boxed, so that a known `undefined` differs from what is not known. */
export function known(value: Value | undefined): { readonly is: Primitive } | undefined {
  if (!value || value.kind === 'nothing') return { is: undefined };
  if (value.kind === 'scalar') return { is: value.value };
  return value.kind === 'text' && !value.pieces.some(({ doubt }) => doubt) ? { is: stringOf(value) } : undefined;
}

export function knownString(value: Value | undefined): string | undefined {
  const is = known(value)?.is;
  return typeof is === 'string' ? is : undefined;
}

export function keyOf(value: Value | undefined): string | undefined {
  const box = known(value);
  return box && String(box.is);
}

/** The answer to a question, if it is the same for all that a value may be. */
function agreed(value: Value, ask: (option: Value) => boolean | undefined): boolean | undefined {
  const [first, ...rest] = optionsOf(value).map((option) => (option.kind === 'opaque' ? undefined : ask(option)));
  return rest.every((answer) => answer === first) ? first : undefined;
}

export function truthOf(value: Value): boolean | undefined {
  return agreed(value, (option) => {
    if (option.kind !== 'text') return option.kind === 'scalar' ? Boolean(option.value) : option.kind !== 'nothing';
    if (option.pieces.some((piece) => !piece.doubt && piece.value !== '')) return true;
    return known(option) ? false : undefined;
  });
}

export function isNullish(value: Value): boolean | undefined {
  return agreed(value, (option) => option.kind === 'nothing' || (option.kind === 'scalar' && option.value === null));
}

export function optionsOf(value: Value): readonly Value[] {
  return (value.kind === 'opaque' && value.options) || [value];
}

export function either(values: readonly Value[], { span, reason }: Doubt): Value {
  const options = [...new Set(values.flatMap(optionsOf))];
  const [first = primitive(undefined, span)] = options;
  const box = first.kind === 'text' ? undefined : known(first);
  if (options.every((option) => option === first || (box && known(option) && known(option)?.is === box.is))) {
    return first;
  }
  const kept = options.length > MOST_OPTIONS ? [...options.slice(0, MOST_OPTIONS - 1), opaque(span, reason)] : options;
  return { kind: 'opaque', span, reason, options: kept };
}

/** The best guess at a value, to be shown with a doubt. */
export function likely(value: Value): Value {
  return optionsOf(value).find((option) => option.kind !== 'opaque' && !isNullish(option)) ?? value;
}

export function depends(span: Span): Doubt {
  return { span, reason: 'This depends on a condition that is only known when the code runs.' };
}

export function isCallable(value: Value | undefined): value is Closure | Native {
  return value?.kind === 'closure' || value?.kind === 'native';
}
