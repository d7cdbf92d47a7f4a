import type { ExprNode, StmtNode } from 'py-ast';
import type { Span } from '../../project';
import { type Doubt, unknown } from '../../traced';
import type { Site } from '../script';
import type { Modules } from './modules';
import {
  type Arguments,
  type Binding,
  type Class,
  type Dict,
  type Foreign,
  type Func,
  type FunctionNode,
  isNone,
  knownString,
  type List,
  type Mutable,
  primitiveOf,
  type Scope,
  unwrapped,
  type Value,
} from './values';

export type Exit = 'return' | 'raise' | 'break' | 'continue';

/**
 * Works out what a program would compute, from its syntax alone. It has no way to reach a file, the network or
 * JavaScript's own objects. What depends on the outside is unknown, and both sides of an undecided branch are taken.
 */
export interface Machine {
  readonly modules: Modules;
  readonly watcher: Watcher;
  evaluate(node: ExprNode, scope: Scope): Value;
  execute(body: readonly StmtNode[], scope: Scope): Exit | undefined;
  call(callee: Value, args: Arguments): Value;
  /** The functions being followed, outermost first. */
  readonly stack: Func[];
  /** Steps left for the statement at hand, and for the whole reading. */
  fuel: number;
  reserve: number;
  clock: number;
  /** When the innermost undecided branch began. */
  undecidedSince: number;
}

/** Told what the machine comes across. */
export interface Watcher {
  /** May answer for a call to something outside the project. */
  called(callee: Foreign, args: Arguments): Value | undefined;
  made(value: Dict | List | Func | Class): void;
  entered(func: Func, args: Arguments): void;
  instantiated(of: Class, args: Arguments): void;
  /** Whether a function may lead to a declaration, and so is followed however deep it lies. */
  matters(node: FunctionNode): boolean;
  /** Whether to look into a branch that is not taken. */
  passes(body: readonly StmtNode[], scope: Scope): boolean;
  gaveUp(doubt: Doubt): void;
}

class Exhausted extends Error {}

export const RESERVE = 2_000_000;
const STATEMENT_FUEL = 200_000;
export const FUEL_PER_CHARACTER = 20;

export function spend(machine: Machine, steps = 1): void {
  machine.fuel -= steps;
  machine.reserve -= steps;
  if (machine.fuel < 0 || machine.reserve < 0) throw new Exhausted();
}

/** Gives a piece of work its own allowance, so that code which never ends costs only itself. */
export function bounded<Result>(machine: Machine, { script, node }: Site, work: () => Result): Result | undefined {
  const { fuel, undecidedSince, stack } = machine;
  const outer = stack.splice(0);
  machine.fuel = STATEMENT_FUEL + script.text.length * FUEL_PER_CHARACTER;
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Exhausted || error instanceof RangeError)) throw error;
    const reason = 'This code takes too many steps to follow, so tools that it declares may be missing.';
    machine.watcher.gaveUp({ span: script.spanOf(node), reason });
    return undefined;
  } finally {
    Object.assign(machine, { fuel, undecidedSince });
    stack.splice(0, stack.length, ...outer);
  }
}

/** Does work that the program may or may not do. */
export function undecided<Result>(machine: Machine, work: () => Result): Result {
  const before = machine.undecidedSince;
  machine.undecidedSince = ++machine.clock;
  const result = work();
  machine.undecidedSince = before;
  return result;
}

export function isCertain(machine: Machine, target: Mutable): boolean {
  return target.born >= machine.undecidedSince;
}

export function listOf(machine: Machine, span: Span, items: readonly Value[], doubt?: Doubt): List {
  spend(machine, items.length);
  return { kind: 'list', span, born: machine.clock, items: [...items], doubt };
}

export function dictOf(machine: Machine, span: Span, entries: Iterable<[string, Value]>, doubt?: Doubt): Dict {
  const members = new Map(entries);
  spend(machine, members.size);
  return { kind: 'dict', span, born: machine.clock, members, doubt };
}

export function conditional(span: Span): Doubt {
  return { span, reason: 'This depends on a condition that is decided when the program runs.' };
}

/** What is known of a value that is one of two. */
export function either(first: Value, second: Value, span: Span): Value {
  if (first === second) return first;
  if (primitiveOf(first) !== undefined && primitiveOf(first) === primitiveOf(second)) return first;
  const doubt = conditional(span);
  if (first.kind === 'function' && second.kind === 'function') {
    const [one, other] = [unwrapped(first), unwrapped(second)];
    const agree = ['__name__', '__doc__'].every((key) => first.members.get(key) === second.members.get(key));
    return one.node === other.node && agree && !other.doubt ? first : { ...first, doubt };
  }
  // A server or a library is often None until it is needed.
  const [present, absent] = isNone(first) ? [second, first] : [first, second];
  if (present.kind === 'function') return isNone(absent) ? present : { ...present, doubt };
  if (present.kind === 'foreign' && !present.params && !present.name.endsWith('Field')) {
    if (isNone(absent) || (absent.kind === 'foreign' && absent.name === present.name)) return present;
  }
  if (present.kind === 'instance' && !present.members.has('_value_')) {
    if (absent.kind === 'instance' && absent.of === present.of) return { ...present, members: new Map(), doubt };
  }
  if (present.kind === 'text') {
    const shown = knownString(present) === undefined && absent.kind === 'text' ? absent : present;
    return { ...shown, pieces: [...shown.pieces, { value: '', doubt }] };
  }
  if (present.kind === 'list' || present.kind === 'dict') return { ...present, doubt };
  return unknown(span, doubt.reason);
}

export function eitherBinding(first: Binding, second: Binding, span: Span): Binding {
  if (first.kind === 'import') return first;
  return second.kind === 'import' ? second : either(first, second, span);
}
