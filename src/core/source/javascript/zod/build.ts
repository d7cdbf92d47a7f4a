import type { Doubt } from '../../traced';
import { doubtOf, TooMuch } from '../heap';
import type { Machine } from '../machine';
import { isCallable, known, likely, opaque, type Schema, type Value } from '../values';
import { FUNCTIONS, METHODS } from './calls';
import type * as Libraries from './libraries';

export type Zod = typeof Libraries;

/** A schema of the real library, of either version. */
export type Real = Readonly<Record<string, unknown>>;

/** What is known of a real schema, beyond what it says itself. */
export interface Facts {
  readonly schema: Schema;
  /** Why it may have other keywords or members than it shows. */
  readonly doubt?: Doubt;
  /** Set if it is not even known whether it is optional. */
  readonly mayBeOptional?: boolean;
  readonly unknownDefault?: Doubt;
  /** Set if the library refused a call, which suggests that the code is for the other version. */
  readonly isRefused?: boolean;
}

/** Calls that take the project's functions. What those do is not in JSON Schema, so they are given harmless ones. */
const CHECKS = new Set(['refine', 'superRefine', 'transform', 'preprocess']);
/** Calls whose arguments after the first are only options and error messages. */
const LIMITS = /^(min|max|length|gte?|lte?|multipleOf|step|regex|enum|nativeEnum|literal)$/;
const WITHOUT_ARGUMENTS = /^(string|number|boolean|int|positive|negative|non\w+|email|url|uuid|finite|brand)$/;
const TOKEN = /^\0(\d+)$/;

/** Builds real schemas from recorded calls. Descriptions go in as tokens, so that they come out with their places. */
export class Builder {
  readonly facts = new WeakMap<Real, Facts>();
  private readonly built = new WeakMap<Schema, Real>();
  private readonly z: Real;

  constructor(
    private readonly machine: Machine,
    zod: Zod,
    readonly version: 3 | 4,
    private readonly tokens: Map<Value, number>,
    private readonly tokened: Value[],
  ) {
    this.z = version === 3 ? zod.zod3 : zod.zod4;
  }

  build(schema: Schema): Real {
    this.machine.spend();
    const ready = this.built.get(schema);
    if (ready) return ready;
    const receiver = schema.receiver && this.build(schema.receiver);
    const inherited = receiver && this.facts.get(receiver);
    if (schema.method === 'shape') return this.field(schema, receiver);
    const { real, ...own } = this.apply(schema, receiver);
    this.built.set(schema, real);
    this.facts.set(real, {
      ...inherited,
      ...Object.fromEntries(Object.entries(own).filter(([, fact]) => fact)),
      schema,
    });
    return real;
  }

  /** Whether a schema is of one of Zod's classes, if it is known well enough to tell. */
  isInstance(schema: Schema, name: string): boolean | undefined {
    const [real, type] = [this.build(schema), this.z[name]];
    if (!/^Zod[A-Z]\w+$/.test(name) || this.facts.get(real)?.mayBeOptional) return undefined;
    // Zod 3 is given `optional` in place of a default that is not known.
    return this.facts.get(real)?.unknownDefault ? undefined : typeof type === 'function' && real instanceof type;
  }

  /** The value that a string in the output stands for, if it is a token. */
  valueOf(text: unknown): Value | undefined {
    return typeof text === 'string' ? this.tokened[Number(TOKEN.exec(text)?.[1] ?? -1)] : undefined;
  }

  private apply(schema: Schema, receiver: Real | undefined): Omit<Facts, 'schema'> & { real: Real } {
    const { method, span } = schema;
    const doubts: Doubt[] = [];
    const giveUp = (doubt: Doubt, mayBeOptional = true) => ({
      // A copy, because the facts are about the object.
      real:
        receiver && !mayBeOptional
          ? invoke(receiver, 'describe', [receiver.description])
          : invoke(receiver ?? invoke(this.z, 'unknown', []), 'optional', []),
      doubt,
      mayBeOptional,
    });
    if (!(receiver ? METHODS : FUNCTIONS).has(method)) return giveUp(opaque(span, `Zod’s \`${method}\` is not read.`));
    const args = this.argumentsOf(schema, doubts);
    const [doubt] = doubts;
    try {
      if (doubt && receiver && /^(default|prefault|catch)$/.test(method)) {
        // Zod 3 finds out that a field is optional by checking its default.
        return {
          real: this.version === 3 ? invoke(receiver, 'optional', []) : invoke(receiver, method, [null]),
          unknownDefault: doubt,
        };
      }
      if (doubt && receiver && LIMITS.test(method)) return giveUp(doubt, false);
      if (doubt && /^(enum|nativeEnum)$/.test(method)) return { real: invoke(this.z, 'string', []), doubt };
      if (doubt && method === 'literal') return { real: invoke(this.z, 'unknown', []), doubt, mayBeOptional: true };
      const real = invoke(receiver ?? this.z, method, args);
      // Zod 4 refuses a key that is not there only when the shape is first looked at.
      if (/^(pick|omit|partial|required)$/.test(method)) Object.keys(asReal(real.shape) ?? {});
      return {
        real,
        doubt:
          doubt ??
          (method === 'custom' ? opaque(span, 'What a custom schema takes is only known when it runs.') : undefined),
      };
    } catch (error) {
      if (error instanceof RangeError || error instanceof TooMuch) throw error;
      return {
        ...giveUp(doubt ?? opaque(span, `Zod ${this.version} does not take this call of \`${method}\`.`)),
        isRefused: !doubt,
      };
    }
  }

  /** One member of an object's `.shape`, which is the very schema that the object holds. */
  private field({ args, span }: Schema, receiver: Real | undefined): Real {
    const [shape = {}, key] = [asReal(receiver?.shape), String(known(args[0])?.is)];
    return (Object.hasOwn(shape, key) && asReal(shape[key])) || this.standIn(opaque(span));
  }

  private argumentsOf({ method, args, span, receiver }: Schema, doubts: Doubt[]): unknown[] {
    const [first = opaque(span), second = opaque(span)] = args;
    const plain = (value: Value): unknown => this.plain(value, doubts);
    if (method === 'describe') return [args.length === 0 || first.kind === 'nothing' ? undefined : this.token(first)];
    if (method === 'meta') return [this.metadata(first, doubts)];
    if (method === 'register') {
      if (!(first.kind === 'opaque' && first.origin?.path.at(-1) === 'globalRegistry')) doubts.push(opaque(first.span));
      return [this.z.globalRegistry, this.metadata(second, doubts)];
    }
    if (CHECKS.has(method) || method === 'custom') {
      return [
        (input: unknown) => (method === 'refine' || method === 'custom' ? true : input),
        ...(method === 'preprocess' ? [this.operand(second)] : []),
      ];
    }
    if (method === 'check' && isCallable(first)) return [() => undefined];
    if (method === 'lazy') {
      let target: Real | undefined;
      return [() => (target ??= this.operand(this.machine.call(first, [], span)))];
    }
    if (/^(default|prefault|catch)$/.test(method)) {
      return [plain(isCallable(first) ? this.machine.call(first, [], span) : first)];
    }
    if (/^(object|strictObject|looseObject|extend|safeExtend)$/.test(method) && args.length > 0) {
      return [this.shape(first, doubts), ...this.options(args[1])];
    }
    if (/^(array|optional|nullable|nullish|or|and|merge|pipe|catchall|rest|record|intersection)$/.test(method)) {
      const operands = args
        .filter((arg, index) => index === 0 || (arg.kind !== 'dict' && arg.kind !== 'text'))
        .map((arg) => this.operand(arg));
      const doubt = method === 'merge' && operands[0] ? this.facts.get(operands[0])?.doubt : undefined;
      if (doubt) doubts.push(doubt);
      // Zod 3 needs no key, and Zod 4 is given the one that it stood for.
      const key =
        method === 'record' && operands.length === 1 && this.version === 4 ? [invoke(this.z, 'string', [])] : [];
      return [...key, ...operands, ...(receiver ? [] : this.options(args.at(-1)))];
    }
    if (/^(union|xor|tuple|discriminatedUnion)$/.test(method)) {
      const at = method === 'discriminatedUnion' ? 1 : 0;
      const { items, doubt } = this.machine.itemsOf(args[at] ?? first);
      if (doubt) doubts.push(doubt);
      const rest = second.kind === 'schema' ? [this.build(second)] : this.options(args[at + 1]);
      return [...args.slice(0, at).map(plain), items.map((item) => this.operand(item)), ...rest];
    }
    if (WITHOUT_ARGUMENTS.test(method)) return receiver ? [] : this.options(args[0]);
    return LIMITS.test(method) ? [plain(first), ...(receiver ? [] : this.options(args[1]))] : args.map(plain);
  }

  /** Of a schema's options, only Zod 3's `description` shows in JSON Schema. */
  private options(value: Value | undefined): unknown[] {
    const description = value?.kind === 'dict' ? this.machine.own(value, 'description') : undefined;
    return description && this.version === 3 ? [{ description: this.token(description) }] : [];
  }

  private shape(value: Value, doubts: Doubt[]): object {
    const dict = likely(value);
    const doubt = value.kind === 'dict' ? doubtOf(value) : value.kind === 'opaque' ? value : opaque(value.span);
    if (doubt) doubts.push(doubt);
    const shape = {};
    for (const key of dict.kind === 'dict' ? dict.members.keys() : []) {
      // A getter is how Zod 4 writes a schema that holds itself.
      let real: Real | undefined;
      const get = (): Real => (real ??= this.operand((dict.kind === 'dict' && this.machine.own(dict, key)) || value));
      const isLazy = dict.kind === 'dict' && dict.members.get(key)?.kind === 'getter';
      Object.defineProperty(shape, key, {
        enumerable: true,
        configurable: true,
        ...(isLazy ? { get } : { value: get(), writable: true }),
      });
    }
    return shape;
  }

  private operand(value: Value): Real {
    return value.kind === 'schema' ? this.build(value) : this.standIn(value);
  }

  private standIn(value: Value): Real {
    const guess = likely(value);
    const real = invoke(guess.kind === 'schema' ? this.build(guess) : invoke(this.z, 'unknown', []), 'optional', []);
    const schema: Schema = { kind: 'schema', span: value.span, method: '', args: [] };
    this.facts.set(real, { schema, doubt: value.kind === 'opaque' ? value : opaque(value.span), mayBeOptional: true });
    return real;
  }

  private metadata(value: Value, doubts: Doubt[]): unknown {
    if (value.kind !== 'dict' || doubtOf(value)) return this.plain(value, doubts) ?? {};
    return Object.fromEntries(
      this.machine
        .entries(value)
        .map(([key, member]) => [
          key,
          /^(description|title)$/.test(key) ? this.token(member) : this.plain(member, doubts),
        ]),
    );
  }

  private plain(value: Value, doubts: Doubt[]): unknown {
    this.machine.spend();
    if (known(value)) return known(value)?.is;
    const doubt = value.kind === 'dict' ? doubtOf(value) : value.kind === 'list' ? value.doubt : undefined;
    if (doubt) doubts.push(doubt);
    if (value.kind === 'schema') return this.build(value);
    if (value.kind === 'list') return value.items.map((item) => this.plain(item, doubts));
    if (value.kind === 'dict') {
      return Object.fromEntries(
        this.machine
          .entries(value)
          .filter(([, member]) => !isCallable(member))
          .map(([key, member]) => [key, this.plain(member, doubts)]),
      );
    }
    const pattern = value.kind === 'pattern' ? inertPattern(value.source, value.flags) : undefined;
    if (!pattern) doubts.push(value.kind === 'opaque' ? value : opaque(value.span));
    return pattern;
  }

  private token(value: Value): string {
    if (!this.tokens.has(value)) this.tokens.set(value, this.tokened.push(value) - 1);
    return `\0${this.tokens.get(value)}`;
  }
}

/** Zod 3's converter checks defaults against their patterns, and a pattern can hang. This one matches everything. */
function inertPattern(source: string, flags: string): RegExp | undefined {
  try {
    return Object.assign(new RegExp(source, flags), { test: () => true });
  } catch {
    return undefined;
  }
}

export function asReal(value: unknown): Real | undefined {
  return typeof value === 'object' && value !== null ? (value as Real) : undefined;
}

function invoke(owner: Real, name: string, args: readonly unknown[]): Real {
  const [first = '', second] = name.split('.');
  const holder = second === undefined ? owner : asReal(owner[first]);
  const method = holder?.[second ?? first];
  const result = typeof method === 'function' ? asReal(method.apply(holder, args)) : undefined;
  if (!result) throw new TypeError(`No ${name}`);
  return result;
}
