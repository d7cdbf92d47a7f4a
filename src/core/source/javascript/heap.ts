import type { Span } from '../project';
import type { Doubt } from '../traced';
import {
  type Dict,
  depends,
  either,
  type Getter,
  type List,
  type Mutable,
  opaque,
  optionsOf,
  primitive,
  truthOf,
  type Value,
} from './values';

/** Thrown when one statement has used up its share of work. */
export class TooMuch extends Error {}

/** Objects and lists, and the changes to them. It knows which changes are made under a condition that is not known. */
export class Heap {
  steps = 0;
  limit = 0;
  /** A change to anything older than this may not happen. */
  unsureBefore = 0;
  /** A change to anything older than this does not happen: the code is read only for the tools in it. */
  frozenBefore = 0;
  private clock = 0;

  spend(steps = 1): void {
    this.steps += steps;
    if (this.steps > this.limit) throw new TooMuch();
  }

  now(): number {
    return ++this.clock;
  }

  dict(span: Span, members: Iterable<readonly [string, Value | Getter]> = [], rest?: Partial<Dict>): Dict {
    return { kind: 'dict', span, born: this.now(), members: new Map(members), ...rest };
  }

  list(span: Span, items: Value[], rest?: Partial<List>): List {
    this.spend(items.length);
    return { kind: 'list', span, born: this.now(), items, ...rest };
  }

  /** Reads code that may or may not run. */
  perhaps<T>(read: () => T, isUnsure = true): T {
    if (!isUnsure) return read();
    const outer = this.unsureBefore;
    this.unsureBefore = this.now();
    try {
      return read();
    } finally {
      this.unsureBefore = outer;
    }
  }

  isSure({ born }: Mutable): boolean {
    return born >= this.unsureBefore;
  }

  isFrozen({ born }: Mutable): boolean {
    return born < this.frozenBefore;
  }

  /** Undefined removes the member. */
  set(dict: Dict, key: string, value: Value | Getter | undefined, span: Span): void {
    if (this.isFrozen(dict)) return;
    const old = dict.members.get(key);
    if (this.isSure(dict)) {
      dict.unsure?.delete(key);
      if (value) dict.members.set(key, value);
      else dict.members.delete(key);
    } else if (old && value && old.kind !== 'getter' && value.kind !== 'getter') {
      dict.members.set(key, either([old, value], depends(span)));
    } else if (old ?? value) {
      if (value) dict.members.set(key, value);
      dict.unsure = (dict.unsure ?? new Map()).set(key, depends(span));
    }
  }

  /** Notes that any member or item may now be different. */
  blur(target: Value, doubt: Doubt, isDeep = false): void {
    const seen = new Set(optionsOf(target));
    for (const value of seen) {
      if ((value.kind !== 'list' && value.kind !== 'dict') || this.isFrozen(value)) continue;
      if (value.kind === 'dict' && value.role === 'module' && value !== target) continue;
      const within = value.kind === 'list' ? value.items : [...value.members.values()];
      this.steps += within.length;
      if (value.kind === 'dict') value.unsure = new Map([...value.members.keys()].map((key) => [key, doubt]));
      value.doubt ??= doubt;
      for (const each of isDeep ? within : []) {
        if (each.kind !== 'getter') for (const option of optionsOf(each)) seen.add(option);
      }
    }
  }

  own(dict: Dict, key: string, self: Value = dict): Value | undefined {
    const member = dict.members.get(key);
    return member?.kind === 'getter' ? member.get(self) : member;
  }

  /** The members as they are written. See `doubtOf` for whether they are certain. */
  entries(dict: Dict): [string, Value][] {
    this.spend(dict.members.size);
    return [...dict.members.keys()].map((key) => [key, this.own(dict, key) ?? opaque(dict.span)]);
  }

  /** As a spread or `Object.assign` does. */
  copy(target: Dict, source: Value, span: Span): void {
    const options = optionsOf(source);
    for (const option of options) {
      if (option.kind === 'dict') {
        if (option.doubt) this.blur(target, option.doubt);
        for (const [key, value] of this.entries(option)) {
          target.spreads = (target.spreads ?? new Map()).set(key, span.start);
          this.perhaps(() => this.set(target, key, value, span), options.length > 1 || !!option.unsure?.has(key));
        }
      } else if (truthOf(option) !== false) this.blur(target, option.kind === 'opaque' ? option : opaque(span));
    }
  }

  /** What a loop or a spread would take from a value. */
  itemsOf(value: Value): Pick<List, 'items' | 'doubt'> {
    if (value.kind === 'list') {
      this.spend(value.items.length);
      return { items: [...value.items], doubt: value.doubt };
    }
    if (value.kind === 'dict' && (value.role === 'Map' || value.role === 'Set')) {
      return this.listed(value, (key, item) => (value.role === 'Set' ? item : this.list(item.span, [key, item])));
    }
    if (value.kind === 'opaque' && value.options) {
      const options = value.options.filter((option) => truthOf(option) !== false);
      return { items: [...new Set(options.flatMap((option) => this.itemsOf(option).items))], doubt: value };
    }
    const item = opaque(value.span, value.kind === 'opaque' ? value.reason : undefined);
    return { items: [item], doubt: item };
  }

  /** One item for each member, and an opaque one if there may be more. */
  listed(dict: Dict, itemOf: (key: Value, value: Value) => Value): List {
    const items = this.entries(dict).map(([key, value]) => itemOf(primitive(key, value.span), value));
    const more = dict.doubt && opaque(dict.doubt.span, dict.doubt.reason);
    return this.list(dict.span, more ? [...items, itemOf(more, more)] : items, { doubt: doubtOf(dict) });
  }
}

export function doubtOf(dict: Dict): Doubt | undefined {
  return dict.doubt ?? dict.unsure?.values().next().value;
}
