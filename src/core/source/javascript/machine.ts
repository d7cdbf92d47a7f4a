import type { Node } from '@babel/types';
import type { Span } from '../project';
import type { Doubt } from '../traced';
import { Heap, TooMuch } from './heap';
import { codeOf, innerScope, type Module, type Scope, spanOf } from './scope';
import {
  type Closure,
  either,
  type Getter,
  isNullish,
  known,
  opaque,
  optionsOf,
  primitive,
  type Schema,
  type Value,
} from './values';

/** A call whose callee is not the project's own. */
export interface ForeignCall {
  /** The function's or method's name. */
  readonly name: string;
  /** The package that it comes from, if that is known. */
  readonly module?: string;
  readonly isMethod: boolean;
  readonly args: readonly Value[];
  readonly span: Span;
  readonly receiver?: Value;
}

/** Code that nothing is seen to run. It is read at the end, if it may declare tools. */
export interface Unreached {
  readonly node: Node;
  readonly span: Span;
  /** Set for a branch that the constants rule out. */
  readonly isDead: boolean;
  readonly read: () => void;
}

const MOST_DEPTH = 40;
const MOST_LAYERS = 4;
const STEPS_PER_STATEMENT = 1_000_000;
const STEPS_PER_CHARACTER = 20;
/** Past this, a function that has nothing to do with tools is no longer followed. */
const STEPS_PER_FUNCTION = 50_000;
const MAY_DECLARE = /tool|input_?schema|description/i;
/** Code that only speaks of tools, as a handler does, is given up on sooner and without a word. */
const DECLARES = /(\btool|(register|add|beta|Zod)Tool)\)?\(|input_?schema["']?\s*:|ListTools/i;
/** A call of a plain function, other than the name in a function's own heading. */
const CALLS_FUNCTION = /(?<![.\w$]|function )[\w$]+\(/;
const STEPS_PER_GLANCE = 20_000;
const TOO_MUCH = 'This takes too many steps to follow, so tools may be missing.';

/**
 * Follows code without running it: values are our own records, and nothing outside them can be reached. This part
 * bounds the work and keeps the list of what is still to be read. `Evaluator` adds the language.
 */
export abstract class Machine extends Heap {
  /** The unreached code that is being read, whose findings a real call makes obsolete. */
  reading?: Unreached;
  readonly reached = new Set<Node>();
  readonly abandoned: Doubt[] = [];
  /** The steps that are left for the whole project. Each file adds to them by its size. */
  private allowance = 3 * STEPS_PER_STATEMENT;
  private readonly unreached = new Map<Node, Unreached>();
  private readonly costs = new Map<Node, number>();
  private readonly declaring = new Set<string>();
  private readonly active: Node[] = [];
  private readonly mentions = new Map<Node, boolean>();

  abstract textOf(file: string): string;
  abstract evaluate(node: Node, scope: Scope): Value;
  abstract execute(node: Node, scope: Scope): unknown;
  abstract bind(pattern: Node, value: Value, scope: Scope): void;
  abstract load(specifier: string, scope: Scope, span: Span): Value;
  abstract member(target: Value, key: string, span: Span): Value;
  abstract schemaMember(schema: Schema, key: string, span: Span): Value;
  abstract isInstance(schema: Schema, type: Value): boolean | undefined;
  abstract foreign(call: ForeignCall): Value;
  /** Told of every object and list that a literal makes, and of every instance. */
  abstract made(value: Value): void;
  /** Told when a variable or a member is given a value. */
  abstract named(name: string, value: Value, span: Span, owner?: Value): void;
  /** Told when something that a library made, or a copy of it, is given another member. */
  abstract overridden(made: Value, key: string, value: Value): void;

  /** However the reading went, what it found can still be put together. */
  renewAllowance(): void {
    this.allowance += this.steps;
  }

  admit({ file, text }: Module): void {
    if (DECLARES.test(text)) this.declaring.add(file);
    this.allowance += text.length * STEPS_PER_CHARACTER;
  }

  /** Reads one piece of code with its own share of steps. If those run out, it is reported and the rest goes on. */
  bounded(span: Span, read: () => void, isGlance = false): void {
    const { limit, steps, unsureBefore } = this;
    this.limit = Math.min(
      steps + (isGlance ? STEPS_PER_GLANCE : STEPS_PER_STATEMENT) + (span.end - span.start) * 2,
      this.allowance,
    );
    try {
      read();
    } catch (error) {
      // A RangeError is the stack, which deeply nested code uses up.
      if (!(error instanceof TooMuch || error instanceof RangeError)) throw error;
      if (!isGlance) this.abandon(span);
      this.steps = Math.min(this.steps, this.limit);
    }
    this.limit = Math.min(limit + this.steps - steps, this.allowance);
    this.unsureBefore = unsureBefore;
  }

  private abandon(span: Span): void {
    if (this.abandoned.at(-1)?.span.file !== span.file) this.abandoned.push({ span, reason: TOO_MUCH });
  }

  mayDeclare(node: Node, scope: Scope): boolean {
    const answer = this.mentions.get(node) ?? MAY_DECLARE.test(codeOf(node, scope));
    this.mentions.set(node, answer);
    return answer;
  }

  postpone(node: Node, scope: Scope, read: () => void, isDead = false): void {
    // A function that never says "tool" may still call a helper beside it that declares one.
    const isBesideHelper =
      !scope.outer && this.declaring.has(scope.module.file) && CALLS_FUNCTION.test(codeOf(node, scope));
    if (this.unreached.has(node) || !(isBesideHelper || this.mayDeclare(node, scope))) return;
    this.unreached.set(node, { node, span: spanOf(node, scope), isDead: isDead || !!this.reading?.isDead, read });
  }

  readUnreached(): void {
    for (const each of this.unreached.values()) {
      if (this.reached.has(each.node)) continue;
      this.reading = each;
      this.frozenBefore = each.isDead ? this.now() : 0;
      const code = this.textOf(each.span.file).slice(each.span.start, each.span.end);
      this.bounded(each.span, () => this.perhaps(each.read), !DECLARES.test(code) && !/\bz\.|description/.test(code));
    }
    this.reading = undefined;
    this.frozenBefore = 0;
  }

  closure(node: Closure['node'], scope: Scope, self?: () => Value): Closure {
    const span = spanOf(node, scope);
    const closure: Closure = { kind: 'closure', span, node, scope };
    this.postpone(node, scope, () => {
      const args = node.params.map((each) =>
        opaque(spanOf(each, scope), 'This is passed in by code that was not found.'),
      );
      this.enter(closure, args, self?.() ?? opaque(span), span);
    });
    return closure;
  }

  call(callee: Value, args: readonly Value[], span: Span, self?: Value): Value {
    this.spend();
    if (callee.kind === 'native') return callee.call(args, span);
    if (callee.kind === 'closure') return this.enter(callee, args, self, span, true);
    if (callee.kind === 'opaque' && callee.options) {
      const options = callee.options.filter((option) => !isNullish(option));
      return either(
        options.map((option) => this.perhaps(() => this.call(option, args, span, self))),
        callee,
      );
    }
    const origin = callee.kind === 'opaque' ? callee.origin : undefined;
    return this.foreign({ name: origin?.path.at(-1) ?? '', module: origin?.module, isMethod: false, args, span });
  }

  private enter(
    { node, scope: outer, isAwaited }: Closure,
    args: readonly Value[],
    self: Value | undefined,
    span: Span,
    isReal = false,
  ): Value {
    const cost = this.costs.get(node) ?? 0;
    const isBlind = args.every(
      (arg) => !optionsOf(arg).some(({ kind }) => kind === 'dict' || kind === 'list' || kind === 'schema'),
    );
    // Each call on a schema gives another, so a function that unwraps one may never be seen to end.
    const isUnwrapping = args[0]?.kind === 'schema';
    const layers = this.active.filter((each) => each === node).length;
    // One that walks unknown data takes every branch at every level.
    const isWalking = layers > 1 && args[0]?.kind === 'opaque' && !args[0].options && !this.mayDeclare(node, outer);
    const isWasted =
      isWalking ||
      (isUnwrapping && layers >= MOST_LAYERS) ||
      (isBlind &&
        (layers > 0 ||
          (cost > (args.some(known) ? STEPS_PER_FUNCTION : STEPS_PER_FUNCTION / 50) && !this.mayDeclare(node, outer))));
    if (isWasted || this.active.length > MOST_DEPTH || cost > STEPS_PER_STATEMENT) {
      const result = opaque(span, 'This call takes too many steps to follow.');
      for (const arg of args) this.blur(arg, result, true);
      if (!isWasted && this.mayDeclare(node, outer) && DECLARES.test(codeOf(node, outer))) this.abandon(span);
      return result;
    }
    if (isReal && !this.reading?.isDead) this.reached.add(node);
    const frame = { born: this.now(), returns: [] as Value[], isAwaited };
    const scope = innerScope(outer, frame);
    if (node.type !== 'ArrowFunctionExpression') {
      this.declare(scope, 'this', self ?? opaque(span));
      this.declare(scope, 'arguments', this.list(span, [...args]));
    }
    const { steps, unsureBefore } = this;
    this.active.push(node);
    try {
      for (const [index, parameter] of (node.params as Node[]).entries()) {
        const value = parameter.type === 'RestElement' ? this.list(span, args.slice(index)) : args[index];
        this.bind(parameter, value ?? primitive(undefined, span), scope);
      }
      if (node.body.type !== 'BlockStatement') return this.evaluate(node.body, scope);
      const ending = this.execute(node.body, scope);
      if (!ending) frame.returns.push(primitive(undefined, span));
      const isGenerator = 'generator' in node && node.generator && !isAwaited;
      return frame.returns.length === 0 || isGenerator ? opaque(span) : either(frame.returns, opaque(span));
    } finally {
      this.active.pop();
      this.unsureBefore = unsureBefore;
      this.costs.set(node, cost + this.steps - steps);
    }
  }

  declare(scope: Scope, name: string, value: Value | Getter): void {
    scope.variables.set(name, { value, born: this.now() });
  }
}
