import type { Node } from '@babel/types';
import type { Files, Span } from '../project';
import type { Doubt, Traced } from '../traced';
import { evaluate } from './expressions';
import { Findings } from './findings';
import { recognise } from './frameworks';
import { type ForeignCall, Machine } from './machine';
import { memberOf } from './members';
import { readModule } from './modules';
import { destructure } from './patterns';
import { Resolver } from './resolve';
import { type Module, type Scope, spanOf } from './scope';
import { execute } from './statements';
import { nameOf } from './syntax';
import { opaque, type Schema, type Value } from './values';
import type { Zod } from './zod/build';
import { isZodModule } from './zod/calls';
import { Converter } from './zod/convert';
import type { Release } from './zod/releases';

/** Thrown at the first use of Zod, so that it is loaded only for a project that has some. */
export class NeedsZod extends Error {}

/** One reading of one project. */
export class Evaluator extends Machine {
  readonly findings: Findings = new Findings(this);
  readonly resolver: Resolver;
  readonly settled = new Map<Value, { readonly traced?: Traced; readonly steps: number }>();
  readonly modules = new Map<string, Module>();
  /** The packages that the files which were read import. */
  readonly packages = new Set<string>();
  private readonly resolved = new Map<string, string | undefined>();
  private readonly converter?: Converter;

  constructor(
    private readonly files: Files,
    private readonly parse: (file: string) => readonly Node[] | Doubt,
    zod?: Zod,
  ) {
    super();
    this.resolver = new Resolver(files);
    const earliestAt = (file: string): Release | undefined => this.resolver.earliestOf('zod', file);
    this.converter = zod && new Converter(this, { zod, earliestAt, textOf: (file) => this.textOf(file) });
  }

  get zod(): Converter {
    if (!this.converter) throw new NeedsZod();
    return this.converter;
  }

  textOf(file: string): string {
    return this.files.read(file) ?? '';
  }

  open(file: string): Value {
    const span = { file, start: 0, end: 0 };
    let module = this.modules.get(file);
    if (!module) {
      // A file is the same whatever the conditions under which it is first imported.
      const { unsureBefore, frozenBefore, reading } = this;
      Object.assign(this, { unsureBefore: 0, frozenBefore: 0, reading: undefined });
      const exports = this.dict(span, [], { role: 'module' });
      module = { file, text: this.textOf(file), record: this.dict(span, [['exports', exports]], { role: 'module' }) };
      this.modules.set(file, module);
      this.admit(module);
      const statements = this.parse(file);
      if ('reason' in statements) this.abandoned.push(statements);
      else readModule(this, module, statements, exports);
      Object.assign(this, { unsureBefore, frozenBefore, reading });
    }
    return this.member(module.record, 'exports', span);
  }

  load(specifier: string, { module }: Scope, span: Span): Value {
    const key = `${module.file}\0${specifier}`;
    if (!this.resolved.has(key)) this.resolved.set(key, this.resolver.resolve(specifier, module.file));
    const file = this.resolved.get(key);
    if (file !== undefined) return this.open(file);
    this.packages.add(specifier);
    const reason = `This comes from \`${specifier}\`, which is not among the files that were read.`;
    return { ...opaque(span, reason), origin: { module: specifier, path: [] } };
  }

  evaluate(node: Node, scope: Scope): Value {
    return evaluate(this, node, scope);
  }

  execute(node: Node, scope: Scope): unknown {
    return execute(this, node, scope);
  }

  bind(pattern: Node, value: Value, scope: Scope): void {
    destructure(this, pattern, value, scope, (target, part) => {
      const name = nameOf(target) ?? '';
      if (name !== 'this') this.declare(scope, name, part);
      this.named(name, part, spanOf(target, scope));
    });
  }

  member(target: Value, key: string, span: Span): Value {
    return memberOf(this, target, key, span);
  }

  schemaMember(schema: Schema, key: string, span: Span): Value {
    return /^(shape|description|options|enum|Enum|value)$/.test(key)
      ? this.zod.member(schema, key, span)
      : opaque(span);
  }

  isInstance(schema: Schema, type: Value): boolean | undefined {
    const origin = type.kind === 'opaque' ? type.origin : undefined;
    return origin && isZodModule(origin.module) ? this.zod.isInstance(schema, origin.path.at(-1) ?? '') : undefined;
  }

  foreign(call: ForeignCall): Value {
    return recognise(this, call);
  }

  made(value: Value): void {
    this.findings.made(value);
  }

  named(name: string, value: Value, span: Span, owner?: Value): void {
    this.findings.named(name, value, span, owner);
  }

  overridden(made: Value, key: string, value: Value): void {
    this.findings.overridden(made, key, value);
  }
}
