import type { Span } from '../project';
import type { Machine } from './machine';
import { type Dict, either, isNullish, known, knownString, opaque, primitive, type Value } from './values';

/** Reads a member, of whatever a value may be. */
export function memberOf(machine: Machine, target: Value, key: string, span: Span): Value {
  switch (target.kind) {
    case 'dict':
      return dictMember(machine, target, key, span);
    case 'list':
      if (target.doubt) return opaque(span);
      if (key === 'length') return primitive(target.items.length, span);
      return /^\d+$/.test(key) ? (target.items[Number(key)] ?? primitive(undefined, span)) : opaque(span);
    case 'text':
      if (/^\d+$/.test(key) && known(target)) return primitive(knownString(target)?.[Number(key)], span);
      return key === 'length' && known(target) ? primitive(String(known(target)?.is).length, span) : opaque(span);
    case 'schema':
      return machine.schemaMember(target, key, span);
    case 'opaque': {
      const { options, origin } = target;
      if (options) {
        return either(
          options.map((option) => (isNullish(option) ? option : memberOf(machine, option, key, span))),
          target,
        );
      }
      const path = origin && origin.path.length < 8 ? { ...origin, path: [...origin.path, key] } : undefined;
      return { kind: 'opaque', span, reason: target.reason, origin: path };
    }
    default:
      return opaque(span);
  }
}

function dictMember(machine: Machine, self: Dict, key: string, span: Span): Value {
  if (self.role === 'Map' || self.role === 'Set') return opaque(span);
  // A bundle holds its own copy of Zod, which is known by what it exports.
  if (self.members.has('ZodString') && self.members.has('object')) {
    const module = self.members.has('ZodISODate') || self.members.has('looseObject') ? 'zod/v4' : 'zod/v3';
    return { ...opaque(span), origin: { module, path: [key] } };
  }
  return entryOf(machine, self, key, span);
}

/** A member of an object, or an entry of a Map. */
export function entryOf(machine: Machine, self: Dict, key: string, span: Span): Value {
  let owner: Value | undefined = self;
  for (; owner?.kind === 'dict'; owner = owner.inherits) {
    machine.spend();
    const value = machine.own(owner, key, self);
    const doubt = owner.unsure?.get(key);
    if (value) {
      return doubt
        ? either([value, owner.doubt ? opaque(doubt.span, doubt.reason) : primitive(undefined, span)], doubt)
        : value;
    }
    if (owner.doubt && !owner.inherits) return opaque(owner.doubt.span, owner.doubt.reason);
  }
  if (owner) return memberOf(machine, owner, key, span);
  if (self.role !== 'module') return self.doubt ? opaque(span) : primitive(undefined, span);
  // CommonJS has no default export, and the whole stands for it.
  return key === 'default' ? self : opaque(span, `\`${key}\` was not found in the file that it is imported from.`);
}
