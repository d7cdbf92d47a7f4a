import { type Traced, unknown } from '../traced';
import { type Machine, spend } from './run/machine';
import { opaque, plain, type Value } from './run/values';
import { literalWriter } from './write/literals';
import { referencesIn } from './write/references';

const DEEPEST = 200;

/** A value as JSON would hold it. */
export function dataOf(machine: Machine, held: Value, depth = 0): Traced {
  spend(machine);
  const value = plain(held);
  const { span } = value;
  if (depth > DEEPEST) return unknown(span, 'This is nested too deeply, or holds itself.');
  switch (value.kind) {
    case 'text':
    case 'unknown':
      return value;
    case 'scalar':
      return { kind: 'scalar', span, value: value.value };
    case 'list': {
      const items = value.items.map((item) => dataOf(machine, item, depth + 1));
      const list = { kind: 'list', span, items, doubt: value.doubt } as const;
      return { ...list, write: value.written && literalWriter(value.written, list) };
    }
    case 'dict': {
      const members = new Map([...value.members].map(([key, member]) => [key, dataOf(machine, member, depth + 1)]));
      // A schema that is not known is still there, and `required` may name it.
      const properties = members.get('properties');
      if (properties?.kind === 'object') {
        members.set('properties', { ...properties, members: standingIn(properties.members) });
      }
      const object = { kind: 'object', span, members, doubt: value.doubt } as const;
      const { written, write } = value;
      if (!written) return { ...object, write };
      return { ...object, write: literalWriter(written, object), references: (path) => referencesIn(written, path) };
    }
    default:
      return opaque(value);
  }
}

function standingIn(schemas: ReadonlyMap<string, Traced>): Map<string, Traced> {
  return new Map([...schemas].map(([key, each]) => [key, each.kind === 'unknown' ? { ...each, standIn: {} } : each]));
}
