import type { Span } from '../project';
import { doubtOf } from './heap';
import type { Machine } from './machine';
import { entryOf } from './members';
import { concatenate } from './operators';
import {
  type Dict,
  depends,
  isCallable,
  keyOf,
  known,
  opaque,
  optionsOf,
  primitive,
  truthOf,
  type Value,
} from './values';

/** The functions of JavaScript itself that code uses to put tools together. Undefined for any other. */
export function callGlobal(machine: Machine, name: string, args: readonly Value[], span: Span): Value | undefined {
  const [first = primitive(undefined, span), second, third] = args;
  const dict = first.kind === 'dict' ? first : undefined;
  const listed = (itemOf: (key: Value, value: Value) => Value): Value => {
    const lists = optionsOf(first).map((option) =>
      option.kind === 'dict' ? machine.listed(option, itemOf) : opaque(option.span),
    );
    return lists.length === 1 && lists[0] ? lists[0] : { ...opaque(span), options: lists };
  };
  switch (name) {
    case 'Object.freeze':
    case 'Object.seal':
    case 'Promise.resolve':
    case 'Promise.all':
      return first;
    case 'structuredClone':
      return cloned(machine, first);
    case 'Object.keys':
      return listed((key) => key);
    case 'Object.values':
      return listed((_, value) => value);
    case 'Object.entries':
      return listed((key, value) => machine.list(span, [key, value]));
    case 'Object.fromEntries':
      return filled(machine, machine.dict(span), first, span);
    case 'Object.create':
      return machine.dict(span, [], { inherits: dict });
    case 'Object.assign':
      if (!dict) machine.blur(first, opaque(span));
      else for (const source of args.slice(1)) machine.copy(dict, source, span);
      return first;
    case 'Object.defineProperty': {
      const key = keyOf(second);
      if (!dict || key === '__esModule') return first;
      const get = third?.kind === 'dict' ? machine.own(third, 'get') : undefined;
      if (key === undefined || !third) machine.blur(dict, opaque(span));
      else {
        machine.set(
          dict,
          key,
          get
            ? { kind: 'getter', get: (self) => machine.call(get, [], span, self) }
            : machine.member(third, 'value', span),
          span,
        );
      }
      return first;
    }
    case 'Object.defineProperties':
    case 'Reflect.set':
    case 'Reflect.defineProperty':
    case 'Reflect.deleteProperty':
      machine.blur(first, opaque(span));
      return first;
    case 'Array.of':
      return machine.list(span, [...args]);
    case 'Array.from': {
      const { items, doubt } = machine.itemsOf(first);
      return machine.list(
        span,
        second ? items.map((item) => machine.call(second, [item, opaque(span)], span)) : items,
        { doubt },
      );
    }
    case 'Array.isArray':
      return first.kind === 'opaque' ? opaque(span) : primitive(first.kind === 'list', span);
    case 'String':
      return concatenate(machine, [first], span);
    case 'Boolean':
      return truthOf(first) === undefined ? opaque(span) : primitive(truthOf(first), span);
    case 'JSON.stringify':
      return known(first)?.is === undefined
        ? { ...opaque(span), serialises: cloned(machine, first) }
        : primitive(JSON.stringify(known(first)?.is), span);
    case 'JSON.parse':
      return (first.kind === 'opaque' && !second && first.serialises) || opaque(span);
    default:
      return undefined;
  }
}

function cloned(machine: Machine, value: Value): Value {
  machine.spend();
  if (value.kind === 'list') {
    return machine.list(
      value.span,
      value.items.map((item) => cloned(machine, item)),
      { doubt: value.doubt, node: value.node },
    );
  }
  if (value.kind !== 'dict' || value.inherits || value.role) return value;
  const members = machine.entries(value).map(([key, member]) => [key, cloned(machine, member)] as const);
  return machine.dict(value.span, members, { doubt: value.doubt, unsure: new Map(value.unsure), node: value.node });
}

/** The helpers that compilers and bundlers add, known by name. Undefined for any other function. */
export function callHelper(machine: Machine, name: string, args: readonly Value[], span: Span): Value | undefined {
  const [first, second] = args;
  if (!name.startsWith('_') || !first) return undefined;
  if (/^_+(importStar|importDefault|toESM|toCommonJS|interop\w+)$/.test(name)) return first;
  if (/^__(spreadValues|spreadProps|assign)$/.test(name)) return callGlobal(machine, 'Object.assign', args, span);
  const body = /^__(awaiter|async)$/.test(name) ? args.at(-1) : undefined;
  if (body?.kind === 'closure') return machine.call({ ...body, isAwaited: true }, [], span, first);
  if (name === '__exportStar' && second?.kind === 'dict') {
    if (first.kind === 'dict') for (const [key, member] of first.members) second.members.set(key, member);
    return second;
  }
  if (name !== '__export' || first.kind !== 'dict' || second?.kind !== 'dict') return undefined;
  for (const [key, get] of machine.entries(second)) {
    first.members.set(key, { kind: 'getter', get: () => machine.call(get, [], span) });
  }
  return first;
}

export function collectionOf(machine: Machine, role: 'Map' | 'Set', source: Value | undefined, span: Span): Dict {
  const collection = machine.dict(span, [], { role });
  return source ? filled(machine, collection, source, span) : collection;
}

function filled(machine: Machine, target: Dict, source: Value, span: Span): Dict {
  const { items, doubt } = machine.itemsOf(source);
  for (const item of items) {
    const [key = item, value = item] =
      target.role === 'Set' ? [] : ['0', '1'].map((index) => machine.member(item, index, span));
    machine.perhaps(() => put(machine, target, key, value, span), !!doubt);
  }
  return target;
}

function put(machine: Machine, target: Dict, key: Value, value: Value | undefined, span: Span): void {
  const name = keyOf(key);
  if (name !== undefined) machine.set(target, name, value, span);
  else if (target.role === 'Set' && 'born' in key) machine.set(target, `\0${key.born}`, value, span);
  else machine.blur(target, key.kind === 'opaque' ? key : opaque(span));
}

export function collectionMethod(
  machine: Machine,
  self: Dict,
  name: string,
  args: readonly Value[],
  span: Span,
): Value {
  const [first = primitive(undefined, span), second] = args;
  const key = keyOf(first);
  switch (name) {
    case 'set':
    case 'add':
    case 'delete':
      put(machine, self, first, name === 'add' ? first : second, span);
      return name === 'delete' ? opaque(span) : self;
    case 'get':
      return key === undefined ? opaque(span) : entryOf(machine, self, key, span);
    case 'has':
      return key === undefined || self.doubt || self.unsure?.has(key)
        ? opaque(span)
        : primitive(self.members.has(key), span);
    case 'keys':
    case 'values':
      return machine.listed(self, (each, value) => (name === 'keys' && self.role === 'Map' ? each : value));
    case 'entries':
      return self;
    case 'forEach':
      if (!isCallable(first)) return opaque(span);
      return machine.listed(self, (each, value) =>
        machine.perhaps(() => machine.call(first, [value, each], span), !!doubtOf(self)),
      );
    default:
      machine.blur(self, depends(span));
      return opaque(span);
  }
}
