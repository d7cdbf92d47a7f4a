import type { Node } from '@babel/types';
import type { Span } from '../project';
import type { Dict, Getter, Mutable, Value } from './values';

export interface Module {
  readonly file: string;
  readonly text: string;
  /** Its `exports` member is what an import gives. */
  readonly record: Dict;
}

export interface Variable extends Mutable {
  value: Value | Getter;
}

export interface Scope {
  readonly module: Module;
  readonly variables: Map<string, Variable>;
  readonly outer?: Scope;
  /** Set on the scope of a function or a module, where `var` declares. */
  readonly frame?: Frame;
}

export interface Frame extends Mutable {
  readonly returns: Value[];
  readonly isAwaited?: boolean;
}

export function innerScope(outer: Scope, frame?: Frame): Scope {
  return { module: outer.module, variables: new Map(), outer, frame };
}

export function lookUp(scope: Scope, name: string): Variable | undefined {
  for (let each: Scope | undefined = scope; each; each = each.outer) {
    const variable = each.variables.get(name);
    if (variable) return variable;
  }
  return undefined;
}

export function functionScope(scope: Scope): Scope {
  return scope.frame || !scope.outer ? scope : functionScope(scope.outer);
}

/** Anything that knows which file a node is in. */
export interface Source {
  readonly module: Pick<Module, 'file' | 'text'>;
}

export function spanOf({ start, end }: Node, { module }: Source): Span {
  return { file: module.file, start: start ?? 0, end: end ?? 0 };
}

export function codeOf({ start, end }: Node, { module }: Source): string {
  return module.text.slice(start ?? 0, end ?? 0);
}
