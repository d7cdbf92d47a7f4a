import type { Call, ExprNode } from 'py-ast';
import type { Span } from '../../project';
import { type Doubt, type Scalar, stringOf, type Text, type Unknown, type Writer } from '../../traced';
import type { Script, Site, Statement } from '../script';

/** What is known of a Python value without running anything. */
export type Value =
  Text | (Scalar & { readonly isFloat?: boolean }) | Unknown | List | Dict | Func | Class | Instance | Module | Foreign;

export interface Mutable {
  readonly span: Span;
  /** When it was made. A change to it is certain only if no undecided branch has begun since. */
  readonly born: number;
  doubt?: Doubt;
}

/** A list, a tuple or a set. */
export interface List extends Mutable {
  readonly kind: 'list';
  readonly items: Value[];
  /** The code that spells it out, until something changes it. */
  written?: Site<ExprNode>;
}

export interface Dict extends Mutable {
  /** For one that a framework made. */
  readonly write?: Writer;
  readonly kind: 'dict';
  readonly members: Map<string, Value>;
  written?: Site<ExprNode>;
}

export type FunctionNode = Statement<'FunctionDef' | 'AsyncFunctionDef'> | Extract<ExprNode, { nodeType: 'Lambda' }>;

export interface Func extends Mutable {
  readonly kind: 'function';
  readonly node: FunctionNode;
  readonly scope: Scope;
  /** With `__name__`, `__doc__`, and the `__wrapped__` that `functools.wraps` leaves. */
  readonly members: Map<string, Value>;
  readonly self?: Value;
  readonly binding?: 'staticmethod' | 'classmethod' | 'property';
}

export interface Class extends Mutable {
  readonly kind: 'class';
  readonly name: string;
  readonly node?: Statement<'ClassDef'>;
  readonly bases: readonly Value[];
  readonly keywords: ReadonlyMap<string, Value>;
  readonly members: Map<string, Value>;
  /** Annotations are looked at late, since they may name what is defined further down. */
  readonly fields: Map<string, ClassField>;
  readonly scope: Scope;
  isDataclass?: boolean;
}

export interface ClassField {
  readonly type: () => Value;
  readonly site?: Site<Statement<'AnnAssign'>>;
}

export interface Instance extends Mutable {
  readonly kind: 'instance';
  readonly of: Class;
  readonly members: Map<string, Value>;
  /** Set on what `super()` gives: the class after which attributes are looked for. */
  readonly after?: Class;
}

/** A module or package of the project. The path has no extension. */
export interface Module {
  readonly kind: 'module';
  readonly span: Span;
  readonly path: string;
}

/** Something from outside the project, known by the way to it: `FastMCP("x").tool` is `fastmcp.FastMCP.tool`. */
export interface Foreign {
  readonly kind: 'foreign';
  readonly span: Span;
  readonly name: string;
  /** What it is an attribute of. */
  readonly owner?: Value;
  /** Set when it has been called. */
  readonly args?: Arguments;
  /** What stands in square brackets after it. */
  readonly params?: readonly Value[];
}

export interface Arguments {
  readonly positional: readonly Value[];
  readonly named: ReadonlyMap<string, Value>;
  readonly span: Span;
  readonly site?: Site<Call>;
  /** Why there may be others. */
  readonly doubt?: Doubt;
}

/** An import is followed only when its name is used. */
export type Binding = Value | { readonly kind: 'import'; readonly follow: () => Value };

export interface Scope {
  readonly script: Script;
  readonly names: Map<string, Binding>;
  readonly parent?: Scope;
  /** The modules that `import *` names. */
  readonly stars: Value[];
  /** The class whose body this is. */
  owner?: Class;
  /** For each undecided branch under way, what the names that it assigned held before. */
  readonly journals: Map<string, Binding | undefined>[];
  /** What the function may have returned so far. */
  readonly results: Value[];
}

export function newScope(script: Script, parent?: Scope): Scope {
  return { script, parent, names: new Map(), stars: [], journals: [], results: [] };
}

export function bind(scope: Scope, name: string, binding: Binding): void {
  for (const journal of scope.journals) if (!journal.has(name)) journal.set(name, scope.names.get(name));
  scope.names.set(name, binding);
}

export function scalar(value: Scalar['value'], span: Span): Scalar {
  return { kind: 'scalar', span, value };
}

export function madeText(value: string, span: Span): Text {
  return { kind: 'text', span, pieces: [{ value }] };
}

export function given(span: Span, ...positional: Value[]): Arguments {
  return { positional, named: new Map(), span };
}

export function isNone(value: Value | undefined): boolean {
  return value?.kind === 'scalar' && value.value === null;
}

/** An argument by name or position. None counts as not given. */
export function argument(args: Arguments, name: string, position = -1): Value | undefined {
  const value = args.named.get(name) ?? args.positional[position];
  return isNone(value) ? undefined : value;
}

/** An enum's member stands for its value. */
export function plain(value: Value): Value {
  return value.kind === 'instance' ? (value.members.get('_value_') ?? value) : value;
}

export function knownString(value: Value | undefined): string | undefined {
  const text = value && plain(value);
  return text?.kind === 'text' && !text.pieces.some(({ doubt }) => doubt) ? stringOf(text) : undefined;
}

export function primitiveOf(value: Value): string | Scalar['value'] | undefined {
  const bare = plain(value);
  return bare.kind === 'scalar' ? bare.value : knownString(bare);
}

export function truthOf(value: Value | undefined): boolean | undefined {
  switch (value?.kind) {
    case undefined:
      return false;
    case 'scalar':
      return Boolean(value.value);
    case 'text':
      if (value.pieces.some((piece) => piece.doubt && piece.value === '')) return undefined;
      if (value.pieces.some((piece) => !piece.doubt && piece.value !== '')) return true;
      return knownString(value) === '' ? false : undefined;
    case 'list':
      return value.doubt ? undefined : value.items.length > 0;
    case 'dict':
      return value.doubt ? undefined : value.members.size > 0;
    case 'unknown':
    case 'foreign':
      return undefined;
    default:
      return true;
  }
}

export function lastName({ name }: Foreign): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

const STANDARD =
  /^(?:(?:builtins|typing|typing_extensions|collections|enum|dataclasses|datetime|pathlib|uuid|decimal|functools|inspect|textwrap|copy|re|importlib|annotated_types|pydantic|pydantic_core|pydantic_settings)\.(?:[a-z_]+\.)*)?(\w+)$/;

/** The bare name of something from the standard library or Pydantic. A pasted text may use one without its import. */
export function standardName(value: Value | undefined): string | undefined {
  return value?.kind === 'foreign' ? STANDARD.exec(value.name)?.[1] : undefined;
}

const lineages = new WeakMap<Class, readonly Class[]>();

/** A class and the project's classes that it inherits from, each before its own bases, as Python searches them. */
export function lineage(of: Class): readonly Class[] {
  const known = lineages.get(of);
  if (known) return known;
  const all = [of, ...of.bases.flatMap((base) => (base.kind === 'class' ? lineage(base) : []))];
  const ordered = [...new Set(all.toReversed())].toReversed().slice(0, 64);
  lineages.set(of, ordered);
  return ordered;
}

export function foreignBases(of: Class): Value[] {
  return lineage(of).flatMap(({ bases }) => bases.filter(({ kind }) => kind !== 'class'));
}

export function inherits(of: Class, pattern: RegExp): boolean {
  return foreignBases(of).some((base) => base.kind === 'foreign' && pattern.test(base.name));
}

export function isEnum(of: Class): boolean {
  return inherits(of, /^(?:enum\.)?(?:Str|Int)?Enum$/);
}

export function classMember(of: Class, name: string): Value | undefined {
  return lineage(of)
    .find(({ members }) => members.has(name))
    ?.members.get(name);
}

/** The function whose signature this one shows. */
export function unwrapped(func: Func): Func {
  const seen = new Set([func]);
  for (const each of seen) {
    const inner = each.members.get('__wrapped__');
    if (inner?.kind === 'function') seen.add(inner);
  }
  const chain = [...seen];
  const inner = chain.at(-1) ?? func;
  return { ...inner, self: func.self ?? inner.self, doubt: chain.find(({ doubt }) => doubt)?.doubt };
}

export function computed({ span }: { readonly span: Span }): Doubt {
  return { span, reason: 'This is computed when the program runs.' };
}

export function doubtOf(value: Value): Doubt {
  if (value.kind === 'unknown') return { span: value.span, reason: value.reason };
  if (value.kind !== 'foreign' || value.name.startsWith('?')) return computed(value);
  return { span: value.span, reason: `This comes from \`${value.name}\`, which is outside the project.` };
}

export function opaque(value: Value): Unknown {
  return { kind: 'unknown', ...doubtOf(value) };
}
