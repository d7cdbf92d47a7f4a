import type { Arg, ExprNode, StmtNode } from 'py-ast';
import { isString } from '../literal';
import { quoted, type Statement } from '../script';
import type { Machine } from './machine';
import {
  type Arguments,
  type Class,
  type ClassField,
  type Foreign,
  type Func,
  type FunctionNode,
  given,
  inherits,
  isEnum,
  knownString,
  madeText,
  newScope,
  opaque,
  type Scope,
  scalar,
  standardName,
  type Value,
} from './values';

export interface Parameter {
  readonly node: Arg;
  readonly fallback?: ExprNode;
  readonly isPositional: boolean;
}

export function parametersOf({ args }: FunctionNode): Parameter[] {
  const positional = [...args.posonlyargs, ...args.args];
  const firstOptional = positional.length - args.defaults.length;
  return [
    ...positional.map((node, index) => ({ node, fallback: args.defaults[index - firstOptional], isPositional: true })),
    ...args.kwonlyargs.map((node, index) => ({
      node,
      fallback: args.kw_defaults[index] ?? undefined,
      isPositional: false,
    })),
  ];
}

export function docstringOf([first]: readonly StmtNode[]): ExprNode | undefined {
  return first?.nodeType === 'Expr' && isString(first.value) ? first.value : undefined;
}

export function defineFunction(machine: Machine, node: FunctionNode, scope: Scope): Func {
  const span = scope.script.spanOf(node);
  const members = new Map<string, Value>();
  if (node.nodeType !== 'Lambda') {
    const doc = docstringOf(node.body);
    members.set('__name__', madeText(node.name, span));
    members.set('__doc__', doc ? machine.evaluate(doc, scope) : scalar(null, span));
  }
  const func: Func = { kind: 'function', span, born: machine.clock, node, scope, members };
  machine.watcher.made(func);
  return func;
}

/** Applies decorators. One that cannot be followed is taken to give back the same thing, now in doubt. */
export function decorate(machine: Machine, target: Func | Class, nodes: readonly ExprNode[], scope: Scope): Value {
  let value: Value = target;
  for (const node of nodes.toReversed()) {
    const span = scope.script.spanOf(node);
    const result = machine.call(machine.evaluate(node, scope), given(span, value));
    const reason = `The decorator ${quoted({ script: scope.script, node })} may change this.`;
    const isFollowed = result.kind !== 'unknown' && result.kind !== 'foreign' && result.kind !== 'scalar';
    if (isFollowed) value = result;
    else if (value.kind === 'function' || value.kind === 'class') value = { ...value, doubt: { span, reason } };
  }
  return value;
}

export function defineClass(machine: Machine, node: Statement<'ClassDef'>, outer: Scope): Class {
  const { script } = outer;
  const scope = newScope(script, outer);
  const span = script.spanOf(node);
  const made: Class = {
    kind: 'class',
    span,
    born: machine.clock,
    name: node.name,
    node,
    bases: node.bases.map((base) => machine.evaluate(base, outer)),
    keywords: new Map(node.keywords.map(({ arg, value }) => [arg ?? '', machine.evaluate(value, outer)])),
    members: new Map(),
    fields: new Map(),
    scope,
  };
  scope.owner = made;
  machine.execute(node.body, scope);
  for (const [name, binding] of scope.names) if (binding.kind !== 'import') made.members.set(name, binding);
  // A field's default must not hide the type of the same name, as in `date: date = None`.
  for (const name of made.fields.keys()) scope.names.delete(name);
  if (isEnum(made)) enumerate(made);
  const doc = docstringOf(node.body);
  made.members.set('__doc__', doc ? machine.evaluate(doc, scope) : (made.members.get('__doc__') ?? scalar(null, span)));
  machine.watcher.made(made);
  return made;
}

function enumerate(of: Class): void {
  const { span, born } = of;
  let count = 0;
  for (const [name, member] of of.members) {
    if (name.startsWith('_') || member.kind === 'function' || member.kind === 'class') continue;
    const automatic = inherits(of, /StrEnum$/) ? madeText(name.toLowerCase(), span) : scalar(++count, span);
    const isPlain = !of.members.has('_generate_next_value_') && !inherits(of, /^str$/);
    const value = standardName(member) === 'auto' ? (isPlain ? automatic : opaque(member)) : member;
    if (value.kind === 'scalar' && typeof value.value === 'number') count = value.value;
    const members = new Map(Object.entries({ name: madeText(name, span), value, _value_: value }));
    of.members.set(name, { kind: 'instance', span, born, of, members });
  }
}

/** The classes that a call makes: `TypedDict("A", {…})` and `Enum("A", {…})`. */
export function madeClass(machine: Machine, callee: Foreign, args: Arguments): Class | undefined {
  const [first, second] = args.positional;
  const [name, kind] = [knownString(first), standardName(callee)];
  if (!name || !args.site || second?.kind !== 'dict' || !/^(?:TypedDict|(?:Str|Int)?Enum)$/.test(kind ?? '')) {
    return undefined;
  }
  const isTyped = kind === 'TypedDict';
  const fields = [...second.members].map(([key, type]): [string, ClassField] => [key, { type: () => type }]);
  const made: Class = {
    kind: 'class',
    span: args.span,
    born: machine.clock,
    doubt: second.doubt,
    name,
    bases: [callee],
    keywords: args.named,
    members: new Map(isTyped ? [] : second.members),
    fields: new Map(isTyped ? fields : []),
    scope: machine.modules.scopes.get(args.span.file) ?? newScope(args.site.script),
  };
  if (!isTyped) enumerate(made);
  return made;
}
