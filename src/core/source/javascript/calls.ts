import type { CallExpression, NewExpression, OptionalCallExpression } from '@babel/types';
import type { Span } from '../project';
import { callGlobal, callHelper, collectionMethod, collectionOf } from './builtins';
import { instantiate } from './classes';
import { listMethod } from './lists';
import type { Machine } from './machine';
import { keyFor } from './patterns';
import { lookUp, type Scope, spanOf } from './scope';
import { bare, nameOf } from './syntax';
import { patternMethod, textMethod } from './texts';
import { either, isCallable, isNullish, knownString, opaque, primitive, truthOf, type Value } from './values';
import { zodCall } from './zod/calls';

export function callOf(
  machine: Machine,
  node: CallExpression | OptionalCallExpression,
  scope: Scope,
  args: readonly Value[],
): Value {
  const span = spanOf(node, scope);
  const callee = bare(node.callee);
  if (callee.type === 'MemberExpression' || callee.type === 'OptionalMemberExpression') {
    const receiver = machine.evaluate(callee.object, scope);
    const key = keyFor(machine, callee.property, callee.computed, scope) ?? '';
    const self = callee.object.type === 'Super' ? lookUp(scope, 'this')?.value : undefined;
    const isHelper = receiver.kind === 'opaque' && receiver.origin?.module === 'tslib';
    return (
      (isHelper && callHelper(machine, key, args, span)) ||
      callMethod(machine, receiver, key, args, span, self?.kind === 'dict' ? self : receiver)
    );
  }
  const name = callee.type === 'Super' ? 'super()' : (nameOf(callee) ?? '');
  if (callee.type === 'Import' || /^_*require$/.test(name)) {
    const specifier = knownString(args[0]);
    return specifier === undefined ? opaque(span) : machine.load(specifier, scope, span);
  }
  const parent = callee.type === 'Super' ? lookUp(scope, name)?.value : undefined;
  const target = parent?.kind === 'native' ? parent : machine.evaluate(callee, scope);
  return callHelper(machine, name, args, span) ?? callValue(machine, target, args, span);
}

function callValue(machine: Machine, callee: Value, args: readonly Value[], span: Span): Value {
  const origin = callee.kind === 'opaque' ? callee.origin : undefined;
  const builtIn = origin?.module === '' ? callGlobal(machine, origin.path.join('.'), args, span) : undefined;
  return builtIn ?? zodCall(callee, args, span) ?? machine.call(callee, args, span);
}

function callMethod(
  machine: Machine,
  receiver: Value,
  name: string,
  args: readonly Value[],
  span: Span,
  self = receiver,
): Value {
  if (isNullish(receiver) && name !== 'then') return primitive(undefined, span);
  if (receiver.kind === 'opaque' && receiver.options) {
    const results = receiver.options.map((option) =>
      machine.perhaps(() => callMethod(machine, option, name, args, span)),
    );
    return either(results, receiver);
  }
  const [first = primitive(undefined, span), second] = args;
  // A promise is taken for its value.
  if (receiver.kind !== 'schema' && (name === 'then' || name === 'catch' || name === 'finally')) {
    return name === 'then' && isCallable(first) && receiver.kind !== 'opaque'
      ? machine.call(first, [receiver], span)
      : name === 'then'
        ? opaque(span)
        : receiver;
  }
  switch (receiver.kind) {
    case 'text':
      return textMethod(machine, receiver, name, args, span);
    case 'list':
      return listMethod(machine, receiver, name, args, span);
    case 'pattern':
      return patternMethod(machine, receiver, name, first, span);
    case 'schema':
      if (name === 'toJSONSchema') return machine.foreign({ name, isMethod: true, args: [receiver, ...args], span });
      return zodCall(receiver, args, span, name) ?? opaque(span);
    case 'closure':
    case 'native':
      if (name === 'call') return machine.call(receiver, args.slice(1), span, first);
      if (name === 'apply') return machine.call(receiver, second ? machine.itemsOf(second).items : [], span, first);
      if (name !== 'bind') return opaque(span);
      return {
        kind: 'native',
        span,
        call: (rest, at) => machine.call(receiver, [...args.slice(1), ...rest], at, first),
      };
    case 'dict':
      if (receiver.role === 'Map' || receiver.role === 'Set') {
        return collectionMethod(machine, receiver, name, args, span);
      }
  }
  const method = machine.member(receiver, name, span);
  if (method.kind !== 'opaque' || method.options) {
    return truthOf(method) === false ? opaque(span) : machine.call(method, args, span, self);
  }
  const { module, path = [] } = method.origin ?? {};
  const builtIn = module === '' ? callGlobal(machine, path.join('.'), args, span) : zodCall(method, args, span);
  if (builtIn) return builtIn;
  if (name === 'bind' && path.length > 1) {
    const call = (rest: readonly Value[], at: Span): Value =>
      machine.foreign({ name: path.at(-2) ?? '', isMethod: true, args: rest, span: at });
    return { kind: 'native', span, call };
  }
  // What is done to each item of an unknown list may still declare tools.
  if (/^(forEach|map|flatMap)$/.test(name) && isCallable(first)) {
    return listMethod(machine, machine.list(span, [], machine.itemsOf(receiver)), name, args, span);
  }
  // A function of an imported package is called as a member in CommonJS.
  return machine.foreign({ name, module, isMethod: !module || path.length > 1, args, span, receiver });
}

export function newOf(machine: Machine, node: NewExpression, scope: Scope, args: readonly Value[]): Value {
  const span = spanOf(node, scope);
  const type = machine.evaluate(node.callee, scope);
  if (type.kind === 'dict' && type.construct) return instantiate(machine, type, args);
  const origin = type.kind === 'opaque' ? type.origin : undefined;
  const name = origin?.path.at(-1) ?? '';
  if (origin?.module === '' && (name === 'Map' || name === 'Set')) return collectionOf(machine, name, args[0], span);
  const source = name === 'RegExp' ? knownString(args[0]) : undefined;
  const flags = args[1] ? knownString(args[1]) : '';
  if (source !== undefined && flags !== undefined) return { kind: 'pattern', span, source, flags };
  const result = machine.foreign({ name, module: origin?.module, isMethod: false, args, span });
  return result.kind === 'opaque' ? { ...result, origin: { module: '', path: ['new', name] } } : result;
}
