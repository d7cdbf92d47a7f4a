import { TOOL_FIELDS } from '../../claude/tool-fields';
import type { Span } from '../project';
import type { Doubt } from '../traced';
import { type Draft, SCHEMA_KEYS } from './drafts';
import type { Evaluator } from './evaluator';
import type { Unreached } from './machine';
import { type Dict, either, opaque, optionsOf, primitive, type Value } from './values';

/** Something that was seen, and the unreached code that was being read at the time, if any. */
export interface Seen<T> {
  readonly it: T;
  readonly during?: Unreached;
}

export interface Naming {
  readonly name: string;
  readonly span: Span;
  readonly owner?: Value;
}

/** What a reading comes across. `gather` makes the tools of it, once all is read. */
export class Findings {
  readonly drafts: Seen<Draft>[] = [];
  /** Objects that may be tools in themselves. */
  readonly objects: Seen<Dict>[] = [];
  /** Every object and list that a literal made. */
  readonly literals: Value[] = [];
  /** Requests as they were when made, since a conversation grows afterwards. */
  readonly requests = new Map<Value, Dict>();
  /** What list handlers give, and what requests send. */
  readonly lists: Seen<{ readonly tools: Value; readonly handler?: Span }>[] = [];
  /** Tools that take their names from the keys that they stand under. */
  readonly nameless = new Map<Value, Seen<{ readonly config: Value; readonly span: Span; readonly names: Naming[] }>>();
  /** What variables and members called `tools` were given. */
  readonly toolSets = new Map<Value, Unreached | undefined>();
  readonly suspects: Seen<{ readonly args: readonly Value[]; readonly doubt: Doubt }>[] = [];
  /** Why a draft or an object may not go out as it is written. */
  readonly doubts = new Map<Draft | Value, Doubt>();
  /** The fields that a draft or an object is given after a library has made a tool of it. */
  readonly overrides = new Map<Draft | Value, Map<string, Value>>();
  /** Where a server's own way of registering tools is replaced. */
  readonly patches: Doubt[] = [];
  readonly results = new Map<Value, Draft>();
  private readonly handlers: Seen<{ readonly handler: Value; readonly span: Span }>[] = [];

  constructor(private readonly machine: Evaluator) {}

  declare(draft: Draft): Value {
    const result = opaque(draft.span);
    this.drafts.push(this.seen(draft));
    this.results.set(result, draft);
    return result;
  }

  anonymous(config: Value, span: Span): Value {
    const result = opaque(span);
    this.nameless.set(result, this.seen({ config, span, names: [] }));
    return result;
  }

  made(value: Value): void {
    if (!this.machine.reading?.isDead) this.literals.push(value);
    const messages = value.kind === 'dict' ? value.members.get('messages') : undefined;
    if (value.kind === 'dict' && messages?.kind === 'list') {
      const members = new Map(value.members).set('messages', { ...messages, items: [...messages.items] });
      this.requests.set(value, { ...value, members });
    }
    if (value.kind === 'dict' && (value.members.has('name') || value.inherits)) this.objects.push(this.seen(value));
  }

  named(name: string, value: Value, span: Span, owner?: Value): void {
    this.nameless.get(value)?.it.names.push({ name, span, owner });
    if (/tool(s|set)$/i.test(name) && !this.toolSets.has(value)) this.toolSets.set(value, this.machine.reading);
    if (
      owner?.kind === 'opaque' &&
      /^(tool|registerTool|setRequestHandler|addTool)$/.test(name) &&
      value.kind === 'closure'
    ) {
      this.patches.push(opaque(span, `\`${name}\` is replaced here, and may change every tool.`));
    }
  }

  overridden(made: Value, key: string, value: Value): void {
    const tool = this.results.get(made) ?? this.nameless.get(made)?.it.config;
    if (!tool) return;
    const doubt = opaque(value.span, `The tool, or a copy of it, gets this \`${key}\` after it is declared.`);
    if (key === 'name' || SCHEMA_KEYS.includes(key)) this.doubts.set(tool, doubt);
    else if (Object.hasOwn(TOOL_FIELDS, key)) {
      const guess = either([value, primitive(undefined, value.span)], doubt);
      this.overrides.set(tool, new Map(this.overrides.get(tool)).set(key, guess));
    }
  }

  doubt(value: Value, doubt: Doubt): void {
    this.doubts.set(this.results.get(value) ?? value, doubt);
  }

  /** Notes the tools among the arguments of a function that cannot be read. */
  passed(args: readonly Value[], doubt: Doubt): void {
    for (const value of args.flatMap((arg) => (arg.kind === 'list' ? arg.items : optionsOf(arg)))) {
      this.machine.spend();
      if (value.kind === 'dict' && !this.machine.isFrozen(value)) this.doubts.set(value, doubt);
    }
  }

  suspect(args: readonly Value[], doubt: Doubt): void {
    this.suspects.push(this.seen({ args, doubt }));
  }

  send(tools: Value): void {
    this.lists.push(this.seen({ tools }));
  }

  listen(handler: Value, span: Span): void {
    this.handlers.push(this.seen({ handler, span }));
  }

  /** Asks the list handlers, as a client would once the server has started. */
  askHandlers(): void {
    const { machine } = this;
    for (const { it, during } of this.handlers.splice(0)) {
      const { handler, span } = it;
      machine.bounded(span, () => {
        const tools = machine.member(machine.call(handler, [opaque(span), opaque(span)], span), 'tools', span);
        this.lists.push({ it: { tools, handler: span }, during });
      });
    }
  }

  private seen<T>(it: T): Seen<T> {
    return { it, during: this.machine.reading };
  }
}
