import { unknown } from '../../traced';
import { parametersOf } from './definitions';
import { callLibrary } from './library';
import { dictOf, either, listOf, type Machine, spend } from './machine';
import { attributeOf } from './names';
import {
  type Arguments,
  bind,
  type Class,
  classMember,
  computed,
  type Foreign,
  type Func,
  type Instance,
  inherits,
  isEnum,
  lastName,
  lineage,
  newScope,
  opaque,
  primitiveOf,
  type Scope,
  scalar,
  standardName,
  type Value,
} from './values';

const DEEPEST = 32;
/** Below this, a function is followed only if it may lead to a declaration or is handed part of one. */
const DEEPEST_ASIDE = 4;

export function call(machine: Machine, callee: Value, args: Arguments): Value {
  spend(machine);
  const { span } = args;
  switch (callee.kind) {
    case 'function':
      return callFunction(machine, callee, args);
    case 'class':
      return instantiate(machine, callee, args);
    case 'instance':
      return call(machine, attributeOf(machine, callee, '__call__', span), args);
    case 'foreign':
      return machine.watcher.called(callee, args) ?? callLibrary(machine, callee, args) ?? callOutside(callee, args);
    default:
      return unknown(span, computed(args).reason);
  }
}

/** What is known not to change the dicts that it is handed: the frameworks, and Python's own library. */
const READS_ONLY =
  /^(?:anthropic|openai|mcp|fastmcp|langchain|pydantic|claude_|json|logging|pprint)|\.(?:create|stream|debug|info|get|post|append|add)$/;

function callOutside(callee: Foreign, args: Arguments): Foreign {
  const [first] = args.positional;
  const isMethod = callee.owner !== undefined && callee.owner.kind !== 'foreign' && callee.owner.kind !== 'unknown';
  const mayChange = !isMethod && !READS_ONLY.test(callee.name) && standardName(callee) === undefined;
  if (first?.kind === 'dict' && mayChange && args.positional.length === 1 && !/\.[A-Z]\w*$/.test(callee.name)) {
    first.doubt ??= { span: args.span, reason: `\`${lastName(callee)}\` is outside the project, and may change this.` };
  }
  return { ...callee, span: args.span, args };
}

function callFunction(machine: Machine, func: Func, args: Arguments): Value {
  const { stack, watcher, undecidedSince } = machine;
  const { node } = func;
  const handed = [...args.positional, ...args.named.values()];
  const isHanded = handed.some((value) => 'born' in value && value.kind !== 'instance');
  const isAside = stack.some((each) => each.node === node) || (stack.length >= DEEPEST_ASIDE && !watcher.matters(node));
  if (stack.length >= DEEPEST || (isAside && !isHanded)) {
    for (const value of handed) if (value.kind === 'dict' || value.kind === 'list') value.doubt ??= computed(args);
    return unknown(args.span, computed(args).reason);
  }

  const scope = newScope(func.scope.script, func.scope);
  bindArguments(machine, func, args, scope);
  watcher.entered(func, args);
  stack.push(func);
  if (node.nodeType === 'Lambda') scope.results.push(machine.evaluate(node.body, scope));
  else if (!machine.execute(node.body, scope) && scope.results.length > 0) scope.results.push(scalar(null, args.span));
  stack.pop();
  machine.undecidedSince = undecidedSince;
  const [first, ...others] = scope.results;
  // A function that gives nothing is often a stub, which a subclass fills in.
  if (!first) return unknown(args.span, computed(args).reason);
  return others.reduce((one, other) => either(one, other, args.span), first);
}

function bindArguments(machine: Machine, func: Func, args: Arguments, scope: Scope): void {
  const { span, doubt } = args;
  const positional = func.self ? [func.self, ...args.positional] : [...args.positional];
  const named = new Map(args.named);
  for (const { node, fallback, isPositional } of parametersOf(func.node)) {
    const passed = (isPositional ? positional.shift() : undefined) ?? named.get(node.arg);
    named.delete(node.arg);
    const value = passed ?? (fallback && !doubt ? machine.evaluate(fallback, func.scope) : undefined);
    const isVague = !value || value.kind === 'unknown' || (value.kind === 'foreign' && value.name.startsWith('?'));
    const reason = `\`${node.arg}\` is given when the program runs.`;
    const vague = value ?? unknown(scope.script.spanOf(node), reason);
    const type = isVague && node.annotation ? machine.evaluate(node.annotation, func.scope) : undefined;
    bind(scope, node.arg, (type && someInstance(machine, type)) ?? vague);
  }
  const { vararg, kwarg } = func.node.args;
  if (vararg) bind(scope, vararg.arg, listOf(machine, span, positional, doubt));
  if (kwarg) bind(scope, kwarg.arg, dictOf(machine, span, named, doubt));
}

/** Arguments of which nothing is known. */
export function anyArguments(value: Value): Arguments {
  return { positional: [], named: new Map(), span: value.span, doubt: computed(value) };
}

/** What an annotation tells of an argument: `mcp: FastMCP` is a server, whoever made it. */
function someInstance(machine: Machine, type: Value): Value | undefined {
  if (type.kind === 'foreign') return standardName(type) ? undefined : { ...type, args: anyArguments(type) };
  if (type.kind !== 'class' || isEnum(type)) return undefined;
  const methods = lineage(type).flatMap(({ members }) => [...members.values()]);
  const matters = methods.some((each) => each.kind === 'function' && machine.watcher.matters(each.node));
  if (matters && machine.stack.length < DEEPEST_ASIDE && !underWay.has(type)) {
    underWay.add(type);
    const instance = instantiate(machine, type, anyArguments(type));
    underWay.delete(type);
    return instance;
  }
  return {
    kind: 'instance',
    span: type.span,
    born: machine.clock,
    of: type,
    members: new Map(),
    doubt: computed(type),
  };
}

/** Classes whose constructor is being followed, since it may be annotated to take one of its own kind. */
const underWay = new WeakSet<Class>();

function instantiate(machine: Machine, of: Class, args: Arguments): Value {
  const { span } = args;
  if (isEnum(of)) {
    const wanted = args.positional[0] && primitiveOf(args.positional[0]);
    const found = [...of.members.values()].find((each) => each.kind === 'instance' && primitiveOf(each) === wanted);
    return (wanted !== undefined && found) || unknown(span, computed(args).reason);
  }
  if (inherits(of, /TypedDict$/)) {
    const dict = { ...dictOf(machine, span, args.named, args.doubt), written: args.site };
    machine.watcher.made(dict);
    return dict;
  }
  machine.watcher.instantiated(of, args);
  const instance: Instance = { kind: 'instance', span, born: machine.clock, of, members: new Map() };
  const initialiser = classMember(of, '__init__');
  if (initialiser?.kind === 'function') {
    callFunction(machine, { ...initialiser, self: instance }, args);
    return instance;
  }
  const fields = new Set(
    lineage(of)
      .toReversed()
      .flatMap((each) => [...each.fields.keys()]),
  );
  const takesFields = lineage(of).some((each) => each.isDataclass) || inherits(of, /(?:BaseModel|NamedTuple)$/);
  for (const [index, name] of takesFields ? [...fields].entries() : []) {
    const value = args.named.get(name) ?? args.positional[index] ?? (args.doubt && opaque(instance));
    if (value) instance.members.set(name, value);
  }
  const after = classMember(of, '__post_init__');
  if (after?.kind === 'function') callFunction(machine, { ...after, self: instance }, anyArguments(of));
  return instance;
}
