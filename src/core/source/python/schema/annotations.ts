import { unknown } from '../../traced';
import { type Machine, spend } from '../run/machine';
import { type Arguments, knownString, lastName, type Scope, standardName, type Value } from '../run/values';
import { parseScript } from '../script';

/** A type without what is wrapped around it. */
export interface Annotation {
  readonly type: Value;
  /** What `Annotated` adds, innermost first. */
  readonly notes: readonly Value[];
  /** Such as `NotRequired` and `ClassVar`. */
  readonly qualifiers: readonly string[];
}

const QUALIFIER = /^(?:Required|NotRequired|ReadOnly|Final|ClassVar|SkipValidation|InitVar)$/;

export function annotationOf(machine: Machine, value: Value, scope: Scope): Annotation {
  spend(machine);
  if (value.kind === 'text') return annotationOf(machine, unquoted(machine, value, scope), scope);
  const name = standardName(value) ?? '';
  const [first, ...notes] = (value.kind === 'foreign' && value.params) || [];
  if (!first || (name !== 'Annotated' && !QUALIFIER.test(name))) return { type: value, notes: [], qualifiers: [name] };
  const inner = annotationOf(machine, first, scope);
  return { type: inner.type, notes: [...inner.notes, ...notes], qualifiers: [name, ...inner.qualifiers] };
}

/** Reads a type that is written as a string. Every part of it is placed at that string. */
function unquoted(machine: Machine, quoted: Value, scope: Scope): Value {
  const { span } = quoted;
  const text = `(${knownString(quoted) ?? ''})`;
  spend(machine, text.length);
  const script = parseScript({ file: span.file, text, span: () => span, edit: () => ({ ...span, content: '' }) });
  const [statement] = script.body;
  if (statement?.nodeType !== 'Expr') return unknown(span, 'This quoted type could not be read.');
  const home = machine.modules.scopes.get(span.file);
  const parent = scope.script.file === span.file ? scope : (home ?? scope);
  return machine.evaluate(statement.value, { ...parent, script, parent, names: new Map(), stars: [] });
}

/** The members of a union, flattened, or the type alone. */
export function alternativesOf(type: Value): Value[] {
  const found: Value[] = [];
  const pending = [type];
  for (let next = pending.pop(), steps = 0; next; next = pending.pop()) {
    if (++steps > MOST_ALTERNATIVES) return [unknown(type.span, 'This union is too large.')];
    const name = standardName(next);
    if (name === 'Optional') pending.push({ kind: 'scalar', span: next.span, value: null });
    if (next.kind !== 'foreign' || !next.params || (name !== 'Union' && name !== 'Optional')) found.push(next);
    else pending.push(...next.params.toReversed());
  }
  return found;
}

const MOST_ALTERNATIVES = 1000;

/** The arguments of a call to Pydantic's `Field`, or to the dataclasses' `field`. */
export function fieldArguments(value: Value | undefined): Arguments | undefined {
  return value?.kind === 'foreign' && /^[Ff]ield$/.test(standardName(value) ?? '') ? value.args : undefined;
}

export function isNamed(value: Value | undefined, pattern: RegExp): boolean {
  return value?.kind === 'foreign' && pattern.test(lastName(value));
}
