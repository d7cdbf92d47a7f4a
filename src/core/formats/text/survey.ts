import type { Identifier, Node } from '@babel/types';

/** One variable. A name that is declared again in an inner scope is another. */
export interface Binding {
  readonly name: string;
  /** What it is given. Undefined stands for a value that only running the code would tell. */
  readonly values: (Node | undefined)[];
  readonly isParameter?: boolean;
  /** The expression that its value is, or is taken out of, so that a change to one is a change to the other. */
  readonly source?: Node;
}

/** What a script's syntax tree says about its data. */
export interface Survey {
  /** The literals that stand inside no other. */
  readonly literals: readonly Node[];
  /** The assignments, calls and the like, any of which may change a value. */
  readonly effects: readonly Node[];
  readonly bindings: readonly Binding[];
  /** False once there is syntax that only JavaScript has. */
  readonly mayBePython: boolean;
  readonly bindingOf: (node: Node) => Binding | undefined;
}

interface Scope {
  readonly names: Map<string, Binding>;
  readonly outer?: Scope;
  readonly isBlock?: boolean;
}

const BLOCK = /^(Block|For|ForIn|ForOf|Switch)Statement$|^(CatchClause|StaticBlock|TSModuleBlock)$/;
const EFFECT = /^(Assignment|Update|Unary|Call|OptionalCall)Expression$/;
const ONLY_JAVASCRIPT = /^(VariableDeclaration|Export\w+|BooleanLiteral|NullLiteral)$/;
const VISITS_ITEMS = /^(forEach|map)$/;

export function survey(program: Node): Survey {
  const literals: Node[] = [];
  const effects: Node[] = [];
  const bindings: Binding[] = [];
  const top: Scope = { names: new Map() };
  const scopes = new Map<Node, Scope>();
  /** The list whose items a loop's variable or a callback is given. */
  const iterated = new Map<Node, Node>();
  let mayBePython = true;

  function declare(scope: Scope, name: string, facts?: Pick<Binding, 'isParameter' | 'source'>): Binding {
    const known = scope.names.get(name);
    if (known) return known;
    const binding = { name, values: [], ...facts };
    scope.names.set(name, binding);
    bindings.push(binding);
    return binding;
  }

  function bindingOf(node: Node): Binding | undefined {
    if (node.type !== 'Identifier') return undefined;
    let scope = scopes.get(node);
    while (scope && !scope.names.has(node.name)) scope = scope.outer;
    return scope?.names.get(node.name);
  }

  function noteDeclarations(node: Node, scope: Scope): void {
    if (node.type === 'ForOfStatement') iterated.set(node.left, node.right);
    if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression' && node.arguments[0]) {
      const { object, property } = node.callee;
      if (property.type === 'Identifier' && VISITS_ITEMS.test(property.name)) iterated.set(node.arguments[0], object);
    }
    for (const { name } of parametersOf(node).flatMap(namesIn)) {
      declare(scope, name, { isParameter: true, source: iterated.get(node) }).values.push(undefined);
    }
    if (node.type !== 'VariableDeclaration') return;
    let home = scope;
    while (node.kind === 'var' && home.isBlock && home.outer) home = home.outer;
    for (const { id, init } of node.declarations) {
      const source = init ?? iterated.get(node);
      for (const each of namesIn(id)) {
        const { values } = declare(home, each.name, { source });
        if (source) values.push(each === id && init ? init : undefined);
      }
    }
  }

  function visit(node: Node, outer: Scope, isInLiteral: boolean): void {
    shed(node);
    if (node.type === 'Identifier') return void scopes.set(node, outer);
    if (node.type === 'ObjectProperty' && !node.computed) {
      shed(node.key);
      if (node.key.type === 'Identifier') mayBePython = false;
      return visit(node.value, outer, isInLiteral);
    }
    if (node.type === 'StringLiteral') return;
    const isBlock = BLOCK.test(node.type);
    const scope: Scope = isBlock || 'params' in node ? { names: new Map(), outer, isBlock } : outer;
    noteDeclarations(node, scope);
    if (ONLY_JAVASCRIPT.test(node.type)) mayBePython = false;
    if (EFFECT.test(node.type)) effects.push(node);
    // In `[…].map(…)` the literal is not the value, so it is the whole expression that must be read, and refused.
    const isOutermost = !isInLiteral && isLiteral(node.type === 'MemberExpression' ? node.object : node);
    if (isOutermost) literals.push(node);
    for (const child of Object.values(node).flat()) if (isNode(child)) visit(child, scope, isInLiteral || isOutermost);
  }

  visit(program, top, false);
  // Only now is every declaration known. Python has none, so an assignment may be what makes the variable.
  for (const node of effects) {
    const [target, value] = assignmentIn(node) ?? [];
    for (const each of namesIn(target)) {
      const { values } = bindingOf(each) ?? declare(top, each.name, { source: value });
      values.push(each === target ? value : undefined);
    }
  }
  return { literals, effects, bindings, mayBePython, bindingOf };
}

/** Lines, columns and raw texts are over half of a tree's memory, and offsets serve for them all. */
function shed(node: Node): void {
  node.loc = null;
  if (node.extra) node.extra = undefined;
}

function assignmentIn(node: Node): [target: Node, value?: Node] | undefined {
  if (node.type === 'AssignmentExpression') return node.operator === '=' ? [node.left, node.right] : [node.left];
  return node.type === 'UpdateExpression' ? [node.argument] : undefined;
}

function parametersOf(node: Node): readonly Node[] {
  if (node.type === 'CatchClause') return node.param ? [node.param] : [];
  return 'params' in node && 'body' in node ? node.params : [];
}

/** The variables that a parameter or the left side of an assignment sets. */
function namesIn(target: Node | null | undefined): Identifier[] {
  if (target?.type === 'Identifier') return [target];
  if (target?.type === 'ObjectPattern') return target.properties.flatMap(namesIn);
  if (target?.type === 'ArrayPattern') return target.elements.flatMap(namesIn);
  if (target?.type === 'ObjectProperty') return namesIn(target.value);
  if (target?.type === 'AssignmentPattern') return namesIn(target.left);
  if (target?.type === 'TSParameterProperty') return namesIn(target.parameter);
  return target?.type === 'RestElement' ? namesIn(target.argument) : [];
}

function isLiteral({ type }: Node): boolean {
  return type === 'ObjectExpression' || type === 'ArrayExpression';
}

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && 'type' in value;
}
