import type { ASTNode, StmtNode } from 'py-ast';
import { keyOfSpan } from '../../edits';
import type { Declaration } from '../../language';
import type { Span } from '../../project';
import type { Doubt } from '../../traced';
import { newMachine } from '../run';
import type { Machine, Watcher } from '../run/machine';
import type { Modules } from '../run/modules';
import {
  type Arguments,
  type Class,
  type Dict,
  type Foreign,
  type Func,
  type FunctionNode,
  type List,
  type Scope,
  unwrapped,
  type Value,
} from '../run/values';
import type { Script } from '../script';
import { type Framework, frameworkOf } from './frameworks';
import { classTool, isBaseTool, TOOL_FIELDS } from './langchain';
import { isToolDict, literalTool } from './literal-tool';
import { recognise } from './registrations';
import type { Registry } from './registry';
import type { Survey } from './survey';

/** What one visit to a declaration gave. */
export interface Finding {
  /** The call, decorator or literal. */
  readonly site: Span;
  /** The function that was followed, without knowing its arguments, to come here. */
  readonly guess?: string;
  readonly make?: () => Declaration | undefined;
  readonly miss?: Doubt;
  readonly server?: Value;
  readonly isLiteral?: boolean;
}

export function keyOfFunction({ span, self }: Func): string {
  const of = self?.kind === 'instance' ? self.of : self;
  return `${keyOfSpan(span)} ${of ? keyOfSpan(of.span) : ''}`;
}

/** `self` and `super()` are different values for one object. */
function identityOf(server: Value): unknown {
  return server.kind === 'instance' ? server.members : server;
}

/** Watches the machine, and notes the tools that it comes across. */
export class Collector implements Watcher, Registry {
  readonly machine: Machine;
  readonly findings: Finding[] = [];
  readonly faults: Doubt[] = [];
  /** By the name of the framework whose tools they bear on. */
  readonly sharedDoubts = new Map<string, Doubt>();
  /** For each tool class that is instantiated, whether any instance keeps the fields that the class gives. */
  private readonly usesDefaults = new Map<Class, boolean>();
  private readonly prefixes = new Map<unknown, Value>();
  /** The functions and classes that may lead to a declaration, as they are defined. */
  readonly leads: (Func | Class)[] = [];
  /** The functions that some other code has called. */
  readonly followed = new Set<string>();
  /** The functions that became tools. */
  readonly declared = new Set<ASTNode>();
  /** The calls and literals that were understood, whether or not they proved to be tools. */
  readonly seen = new Set<ASTNode>();
  /** The branches that the program does not take. */
  readonly untaken = new Map<Script, Set<StmtNode>>();
  guess: string | undefined;
  private readonly frameworks = new Map<string, Framework | undefined>();

  constructor(
    modules: Modules,
    private readonly survey: Survey,
    private readonly entries: readonly Script[],
  ) {
    this.machine = newMachine(modules, this);
  }

  called(callee: Foreign, args: Arguments): Value | undefined {
    const result = recognise(this, callee, args);
    const isPlainMethod = callee.owner !== undefined && /^(?:dict|list|text)$/.test(callee.owner.kind);
    if (args.site && (result || isPlainMethod)) this.seen.add(args.site.node);
    if (result && callee.args?.site) this.seen.add(callee.args.site.node);
    return result;
  }

  made(value: Dict | List | Func | Class): void {
    if (value.kind === 'dict') {
      if (value.written) this.seen.add(value.written.node);
      if (value.members.has('name')) {
        this.note(value.span, {
          isLiteral: true,
          make: () => (isToolDict(value) ? literalTool(this.machine, value, 'literal') : undefined),
        });
      }
    } else if (value.kind === 'class') {
      this.leads.push(value);
      if (isBaseTool(value)) {
        this.note(value.span, {
          make: () => (this.usesDefaults.get(value) === false ? undefined : classTool(this.machine, value)),
        });
      }
    } else if (value.kind === 'function' && !value.scope.owner && this.survey.matters(value.node)) {
      this.leads.push(value);
    }
  }

  entered(func: Func, { site }: Arguments): void {
    if (site) this.seen.add(site.node);
    if (keyOfFunction(func) !== this.guess) this.followed.add(keyOfFunction(func));
  }

  instantiated(of: Class, args: Arguments): void {
    if (!isBaseTool(of) || args.doubt) return;
    const isConfigured = TOOL_FIELDS.some((field) => args.named.has(field));
    this.usesDefaults.set(of, this.usesDefaults.get(of) || !isConfigured);
    if (isConfigured) this.note(args.span, { make: () => classTool(this.machine, of, args) });
  }

  matters(node: FunctionNode): boolean {
    return this.survey.matters(node);
  }

  /** A tool that a flag turns off is declared all the same. */
  passes(body: readonly StmtNode[], scope: Scope): boolean {
    if (body.some((node) => this.survey.decorates(node))) return true;
    const untaken = this.untaken.get(scope.script) ?? new Set();
    for (const node of scope.parent ? body : []) untaken.add(node);
    this.untaken.set(scope.script, untaken);
    return false;
  }

  gaveUp(doubt: Doubt): void {
    if (!this.faults.some(({ span }) => span.file === doubt.span.file)) this.faults.push(doubt);
  }

  declare(
    declaration: Declaration | (() => Declaration),
    { span, site }: Arguments,
    func?: Func,
    server?: Value,
  ): void {
    if (func) this.declared.add(func.node).add(unwrapped(func).node);
    if (site) this.seen.add(site.node);
    this.note(span, { make: typeof declaration === 'function' ? declaration : () => declaration, server });
  }

  declareDict(dict: Dict, framework: string): void {
    this.note(dict.span, { make: () => literalTool(this.machine, dict, framework) });
  }

  miss(doubt: Doubt): void {
    this.note(doubt.span, { miss: doubt });
  }

  doubtAll({ name }: Framework, doubt: Doubt): void {
    this.sharedDoubts.set(name, doubt);
  }

  mount(server: Value, prefix: Value): void {
    this.prefixes.set(identityOf(server), prefix);
  }

  prefixOf(server: Value | undefined): Value | undefined {
    return server && this.prefixes.get(identityOf(server));
  }

  isDeclared(func: Func): boolean {
    return this.declared.has(unwrapped(func).node);
  }

  frameworkNear(file: string): Framework | undefined {
    const near = (key: string, scripts: () => readonly Script[]): Framework | undefined => {
      if (!this.frameworks.has(key)) {
        const imports = scripts().flatMap(({ text }) => [
          ...text.matchAll(/\bfrom ([\w.]+) import [(\s\w,]{0,400}?\b(?:FastMCP|MCPServer|Agent)\b/g),
        ]);
        const found = new Set(imports.flatMap(([, module]) => frameworkOf(`${module}.`) ?? []));
        this.frameworks.set(key, found.size === 1 ? [...found][0] : undefined);
      }
      return this.frameworks.get(key);
    };
    return near(file, () => [this.machine.modules.script(file)]) ?? near('', () => this.entries);
  }

  private note(site: Span, finding: Omit<Finding, 'site' | 'guess'>): void {
    // A module's own statements are no guess, even if a guess led to importing it.
    this.findings.push({ ...finding, site, guess: this.machine.stack.length > 0 ? this.guess : undefined });
  }
}
