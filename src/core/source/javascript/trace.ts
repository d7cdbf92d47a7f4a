import type { Node } from '@babel/types';
import { EditError } from '../../document/edit';
import { asObject, type Json, valueAt } from '../../document/json';
import { JAVASCRIPT, type Notation } from '../../document/notation';
import { printJson } from '../../document/print';
import { rewrite } from '../../document/rewrite';
import type { Slot } from '../../document/written';
import { INPUT_LIMITS } from '../../input-limits';
import { changesBetween } from '../edits';
import type { Span } from '../project';
import { type Doubt, jsonOf, type Traced, type TracedObject, unknown, type Writer } from '../traced';
import type { Evaluator } from './evaluator';
import { referencesInLiteral } from './references';
import { nameOf } from './syntax';
import { type Dict, type List, likely, type Value } from './values';
import { quoteNear } from './zod/write';

const NOT_DATA = 'This is code, which is never run, and not plain data.';

/** Traces a value that can no longer change, and keeps the result for whatever else holds it. */
export function traceSettled(machine: Evaluator, value: Value): Traced | undefined {
  const { steps } = machine;
  const traced = trace(machine, value);
  machine.settled.set(value, { traced, steps: machine.steps - steps });
  return traced;
}

/** A value as JSON that remembers its places. Undefined is what JSON leaves out. */
export function trace(machine: Evaluator, value: Value | undefined, within: readonly Value[] = []): Traced | undefined {
  const known = value?.kind === 'dict' ? machine.settled.get(value) : undefined;
  // It costs the same steps again, since they also bound how large it is when written out.
  machine.spend(known?.steps);
  if (known) return known.traced;
  if (!value || value.kind === 'nothing') return undefined;
  if (within.includes(value)) return unknown(value.span, 'This value is defined in terms of itself.');
  if (within.length > INPUT_LIMITS.depth) return unknown(value.span, 'This is nested too deeply.');
  switch (value.kind) {
    case 'text':
      machine.spend(value.pieces.reduce((steps, piece) => steps + piece.value.length / 64, 0));
      return value;
    case 'scalar':
      return typeof value.value === 'number' && !Number.isFinite(value.value)
        ? unknown(value.span, 'JSON has no such number.')
        : value;
    case 'list': {
      const inner = [...within, value];
      const items = value.items.map((item) => trace(machine, item, inner) ?? unknown(item.span, NOT_DATA));
      return { kind: 'list', span: value.span, items, doubt: value.doubt, write: listWriter(machine, value, items) };
    }
    case 'dict': {
      if (value.role === 'Map' || value.role === 'Set' || value.construct) return unknown(value.span, NOT_DATA);
      const inner = [...within, value];
      const members = new Map<string, Traced>();
      for (const [key, each] of machine.entries(value)) {
        const member = doubted(trace(machine, each, inner), value.doubt ? undefined : value.unsure?.get(key));
        if (member) members.set(key, member);
      }
      return objectFor(machine, value, members);
    }
    case 'opaque':
      return (
        (likely(value) !== value && doubted(trace(machine, likely(value), within), value)) ||
        unknown(value.span, value.reason)
      );
    default:
      return unknown(value.span, NOT_DATA);
  }
}

function objectFor(machine: Evaluator, dict: Dict, members: ReadonlyMap<string, Traced>): TracedObject {
  return {
    kind: 'object',
    span: dict.span,
    members,
    doubt: dict.doubt,
    write: dict.write ?? memberWriter(machine, dict, members),
    references: dict.references ?? ((path) => referencesInLiteral(dict, path, (file) => machine.textOf(file))),
  };
}

export function doubted<T extends Traced | undefined>(traced: T, doubt: Doubt | undefined): Traced | T {
  if (!traced || !doubt || traced.kind === 'unknown') return traced;
  const { span, reason } = doubt;
  if (traced.kind === 'text') return { ...traced, pieces: [...traced.pieces, { value: '', doubt: { span, reason } }] };
  return traced.kind === 'scalar' ? unknown(span, reason, traced.value) : { ...traced, doubt: { span, reason } };
}

/**
 * Adds, removes and replaces the members of an object literal. `shown` are those that the JSON has, and the others stay
 * as they are. `hidden` are members of the JSON that are written elsewhere.
 */
export function memberWriter(
  machine: Evaluator,
  { node, span }: Dict,
  shown: ReadonlyMap<string, Traced>,
  hidden: readonly string[] = [],
): Writer | undefined {
  if (node?.type !== 'ObjectExpression') return undefined;
  return ({ path: [changed, ...deeper] }, edited) => {
    const wanted = asObject(edited);
    if (changed === undefined || deeper.length > 0 || !wanted || hidden.includes(String(changed))) return undefined;
    const slots = node.properties.map((property, index): Slot => {
      const key = (property.type !== 'SpreadElement' && !property.computed && nameOf(property.key)) || `\0${index}`;
      const member = shown.get(key);
      const written = property.type === 'ObjectProperty' ? property.value : property;
      return {
        key,
        start: property.start ?? 0,
        keyEnd: ('key' in property && property.key.end) || undefined,
        written: writtenAs(written, member && jsonOf(member)),
      };
    });
    const isSlot = (key: string): boolean => slots.some((slot) => slot.key === key);
    if (shown.has(String(changed)) && !isSlot(String(changed))) return undefined;

    // Every change to this object is made at once, so that the commas come out right. Texts and deeper ones are not ours.
    const entries = slots.flatMap(({ key = '', written: { value: old } }): [string, Json][] => {
      const next = shown.has(key) ? valueAt(wanted, [key]) : old;
      const isOurs =
        changesBetween(old, next)[0]?.path.length === 0 &&
        shown.get(key)?.kind !== 'list' &&
        typeof old + typeof next !== 'stringstring';
      return next === undefined ? [] : [[key, isOurs || key === changed ? next : old]];
    });
    const order = Object.keys(wanted);
    for (const [index, key] of order.entries()) {
      if (shown.has(key) || hidden.includes(key) || isSlot(key)) continue;
      const previous = order.slice(0, index).findLast((each) => entries.some(([name]) => name === each));
      entries.splice(entries.findIndex(([name]) => name === previous) + 1, 0, [key, wanted[key] ?? null]);
    }
    const before = Object.fromEntries(slots.map(({ key, written }) => [key, written.value]));
    return edit(machine, span, slots, before, Object.fromEntries(entries));
  };
}

function listWriter(machine: Evaluator, { node, span }: List, items: readonly Traced[]): Writer | undefined {
  const elements = node?.type === 'ArrayExpression' ? node.elements : undefined;
  if (elements?.length !== items.length || elements.some((each) => each?.type === 'SpreadElement')) return undefined;
  return ({ path }, edited) => {
    if (path.length > 0 || !Array.isArray(edited)) return undefined;
    const values = items.map((item) => jsonOf(item) ?? null);
    const slots = elements.flatMap((each, index) =>
      each ? [{ start: each.start ?? 0, written: writtenAs(each, values[index]) }] : [],
    );
    return edit(machine, span, slots, values, edited, notationOf(elements[0], machine.textOf(span.file)));
  };
}

/** A new object in a list is quoted as the first one is. */
function notationOf(first: Node | null | undefined, text: string): Notation {
  const member = first?.type === 'ObjectExpression' ? first.properties[0] : undefined;
  if (!member) return JAVASCRIPT;
  const start = member.start ?? 0;
  const keyQuote = /["']/.exec(text.charAt(start))?.[0] ?? '';
  return {
    ...JAVASCRIPT,
    key: (key) => JAVASCRIPT.key(key, keyQuote),
    scalar: (value) => JAVASCRIPT.scalar(value, quoteNear(text, start)),
  };
}

function writtenAs({ start, end }: Node, value: Json | undefined): Slot['written'] {
  return { start: start ?? 0, end: end ?? 0, value: value === undefined ? `\0${start}` : value };
}

function edit(
  machine: Evaluator,
  span: Span,
  slots: readonly Slot[],
  value: Json,
  next: Json,
  notation = JAVASCRIPT,
): ReturnType<Writer> {
  try {
    return rewrite(machine.textOf(span.file), { ...span, value, slots }, next, notation).map((splice) => ({
      ...splice,
      file: span.file,
    }));
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    return { span, reason: error.message, code: printJson(next) };
  }
}
