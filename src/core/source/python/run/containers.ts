import type { Span } from '../../project';
import { unknown } from '../../traced';
import { conditional, dictOf, isCertain, listOf, type Machine, spend } from './machine';
import { setMember } from './names';
import {
  type Arguments,
  computed,
  type Dict,
  doubtOf,
  isEnum,
  knownString,
  type List,
  madeText,
  opaque,
  primitiveOf,
  scalar,
  standardName,
  type Value,
} from './values';

/** What a loop over a value would meet. */
export function itemsOf(machine: Machine, value: Value): List {
  const { span } = value;
  if (value.kind === 'list') return listOf(machine, span, value.items, value.doubt);
  if (value.kind === 'dict') {
    const keys = Array.from(value.members.keys(), (key) => madeText(key, span));
    return listOf(machine, span, keys, value.doubt);
  }
  if (value.kind === 'class' && isEnum(value)) {
    const members = [...value.members.values()].filter(({ kind }) => kind === 'instance');
    return listOf(machine, span, members, value.doubt);
  }
  return listOf(machine, span, [], doubtOf(value));
}

export function itemOf(machine: Machine, owner: Value, key: Value, isTuple: boolean, span: Span): Value {
  const index = primitiveOf(key);
  const missing = unknown(span, computed({ span }).reason);
  if (owner.kind === 'dict') return (typeof index === 'string' && owner.members.get(index)) || missing;
  if (owner.kind === 'list') return (typeof index === 'number' && !owner.doubt && owner.items.at(index)) || missing;
  if (owner.kind === 'class' && isEnum(owner)) return owner.members.get(String(index)) ?? missing;
  if (owner.kind === 'class') return { ...owner, doubt: { span, reason: 'Generic classes are not read.' } };
  // A generic alias, or a member of something that a call gave.
  if (owner.kind !== 'foreign' || owner.params || owner.args) return missing;
  if (key.kind !== 'list' || (!isTuple && standardName(owner) !== 'Literal')) return { ...owner, span, params: [key] };
  return { ...owner, span, params: key.doubt ? [missing] : itemsOf(machine, key).items };
}

export function callOnList(machine: Machine, list: List, method: string, args: Arguments): Value | undefined {
  const { span, positional } = args;
  if (method === 'copy') return itemsOf(machine, list);
  if (method === 'index' || method === 'count') return undefined;
  list.written = undefined;
  const last = positional.at(-1);
  if (last && /^(?:append|add|insert|extend)$/.test(method)) {
    const added = method === 'extend' ? itemsOf(machine, last) : listOf(machine, span, [last]);
    for (const item of added.items) list.items.push(item);
    list.doubt ??= added.doubt;
  }
  if (method !== 'append' && method !== 'extend') list.doubt ??= computed(args);
  if (!isCertain(machine, list)) list.doubt ??= conditional(span);
  return undefined;
}

export function callOnDict(machine: Machine, dict: Dict, method: string, args: Arguments): Value | undefined {
  const { span, positional } = args;
  const [first, fallback = scalar(null, span)] = positional;
  const key = knownString(first);
  const found = key === undefined ? undefined : (dict.members.get(key) ?? (dict.doubt ? undefined : fallback));
  switch (method) {
    case 'get':
      return found;
    case 'keys':
      return itemsOf(machine, dict);
    case 'values':
      return listOf(machine, span, [...dict.members.values()], dict.doubt);
    case 'items': {
      const pairs = [...dict.members].map(([name, value]) => listOf(machine, span, [madeText(name, span), value]));
      return listOf(machine, span, pairs, dict.doubt);
    }
    case 'copy':
      return dictOf(machine, dict.span, dict.members, dict.doubt);
    case 'setdefault':
      if (key === undefined || !dict.members.has(key)) setMember(machine, dict, key, fallback, span);
      return found;
    case 'update':
      if (first) dict.doubt ??= first.kind === 'dict' ? first.doubt : doubtOf(first);
      for (const [name, value] of [...(first?.kind === 'dict' ? first.members : []), ...args.named]) {
        spend(machine);
        setMember(machine, dict, name, value, span);
      }
      return undefined;
    case 'pop':
      dict.written = undefined;
      if (key !== undefined && isCertain(machine, dict)) dict.members.delete(key);
      else if (key === undefined || dict.members.has(key)) dict.doubt ??= conditional(span);
      return found;
    case 'clear':
    case 'popitem':
      dict.doubt ??= computed(args);
      return undefined;
    default:
      return undefined;
  }
}

export function deepCopy(machine: Machine, value: Value): Value {
  if (value.kind === 'list') {
    const items = value.items.map((item) => deepCopy(machine, item));
    return { ...listOf(machine, value.span, items, value.doubt), written: value.written };
  }
  if (value.kind !== 'dict') return value.kind === 'instance' ? opaque(value) : value;
  const members = [...value.members].map(([key, member]): [string, Value] => [key, deepCopy(machine, member)]);
  return { ...dictOf(machine, value.span, members, value.doubt), written: value.written };
}
