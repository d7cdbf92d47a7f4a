import type {
  ForInStatement,
  ForOfStatement,
  Node,
  SwitchStatement,
  TSEnumDeclaration,
  VariableDeclaration,
} from '@babel/types';
import { classOf } from './classes';
import type { Machine } from './machine';
import { areEqual } from './operators';
import { assign } from './patterns';
import { functionScope, innerScope, type Scope, spanOf } from './scope';
import { nameOf, namesIn } from './syntax';
import { known, opaque, optionsOf, primitive, truthOf, type Value } from './values';

/** How a statement is sure to end, if not by going on to the next. */
type Ending = 'return' | 'throw' | 'break' | 'continue' | undefined;

const MOST_TURNS = 2000;

export function execute(machine: Machine, node: Node, scope: Scope): Ending {
  machine.spend();
  switch (node.type) {
    case 'ExpressionStatement':
      machine.evaluate(node.expression, scope);
      return undefined;
    case 'VariableDeclaration':
      return declareVariables(machine, node, scope);
    case 'ClassDeclaration':
      machine.declare(scope, node.id?.name ?? 'default', classOf(machine, node, scope));
      return undefined;
    case 'TSEnumDeclaration':
      return declareEnum(machine, node, scope);
    case 'BlockStatement':
    case 'StaticBlock':
    case 'TSModuleBlock':
      return block(machine, node.body, innerScope(scope));
    case 'TSModuleDeclaration':
    case 'LabeledStatement': {
      const { body } = node;
      return body ? branches(machine, [() => execute(machine, body, scope), () => undefined], scope) : undefined;
    }
    case 'ExportNamedDeclaration':
      return node.declaration ? execute(machine, node.declaration, scope) : undefined;
    case 'ReturnStatement': {
      const value = node.argument ? machine.evaluate(node.argument, scope) : primitive(undefined, spanOf(node, scope));
      functionScope(scope).frame?.returns.push(value);
      return 'return';
    }
    case 'ThrowStatement':
      return 'throw';
    case 'BreakStatement':
      return 'break';
    case 'ContinueStatement':
      return 'continue';
    case 'IfStatement': {
      const truth = truthOf(machine.evaluate(node.test, scope));
      const run = (branch: Node | null | undefined): Ending => (branch ? execute(machine, branch, scope) : undefined);
      if (truth === undefined) {
        return branches(
          machine,
          [node.consequent, node.alternate].map((each) => () => reach(machine, each, run)),
          scope,
        );
      }
      const [taken, other] = truth ? [node.consequent, node.alternate] : [node.alternate, node.consequent];
      if (other) machine.postpone(other, scope, () => run(other), true);
      return reach(machine, taken, run);
    }
    case 'SwitchStatement':
      return choose(machine, node, innerScope(scope));
    case 'TryStatement': {
      const { handler, finalizer } = node;
      let ending = execute(machine, node.block, scope);
      if (handler) {
        const inner = innerScope(scope);
        if (handler.param) machine.bind(handler.param, opaque(spanOf(handler, scope)), inner);
        const caught = branches(machine, [() => execute(machine, handler.body, inner), () => ending], scope);
        ending = caught;
      }
      return (finalizer ? execute(machine, finalizer, scope) : undefined) ?? ending;
    }
    case 'ForOfStatement':
    case 'ForInStatement':
      return visitEach(machine, node, scope);
    case 'ForStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      return repeat(machine, node, innerScope(scope));
    default:
      return undefined;
  }
}

/** Declares a block's functions, which may be called before they are written, and reserves its other names. */
export function hoist(machine: Machine, statements: readonly Node[], scope: Scope): void {
  for (const statement of statements) {
    const node = ('declaration' in statement && statement.declaration) || statement;
    if (node.type === 'FunctionDeclaration') {
      machine.declare(scope, node.id?.name ?? 'default', machine.closure(node, scope));
    }
    if (node.type !== 'VariableDeclaration' || node.kind === 'var') continue;
    for (const { id } of node.declarations) {
      for (const name of namesIn(id)) {
        machine.declare(scope, name, opaque(spanOf(id, scope), `\`${name}\` is used before it is given a value.`));
      }
    }
  }
}

function block(machine: Machine, statements: readonly Node[], scope: Scope): Ending {
  hoist(machine, statements, scope);
  for (const [index, statement] of statements.entries()) {
    const ending = reach(machine, statement, () => execute(machine, statement, scope));
    if (!ending) continue;
    for (const rest of statements.slice(index + 1)) {
      machine.postpone(rest, scope, () => execute(machine, rest, scope), true);
    }
    return ending;
  }
  return undefined;
}

function reach(machine: Machine, node: Node | null | undefined, run: (node: Node) => Ending): Ending {
  if (node && !machine.reading?.isDead) machine.reached.add(node);
  return node ? run(node) : undefined;
}

/** Reads every way that the code may go. If some leave early and others do not, what follows may not run either. */
function branches(machine: Machine, ways: readonly (() => Ending)[], scope: Scope): Ending {
  const { frame } = functionScope(scope);
  let since = 0;
  const endings = ways.map((way) =>
    machine.perhaps(() => {
      const [entered, returned] = [machine.unsureBefore, frame?.returns.length];
      const ending = way();
      const returns = frame?.returns.slice(returned).flatMap(optionsOf) ?? [];
      const escapes = returns.some((value) => 'born' in value && value.born < entered);
      const leaves = ending === 'break' || ending === 'continue' || machine.unsureBefore > entered;
      // A function's own variables do not matter once it has returned, unless it returned one.
      if (escapes || leaves) since = machine.now();
      else if (returns.length > 0) since = Math.max(since, frame?.born ?? 0);
      return ending;
    }),
  );
  const [first, ...rest] = endings.filter((ending) => ending !== 'throw');
  if (endings.every((ending) => ending === 'throw')) return 'throw';
  machine.unsureBefore = Math.max(machine.unsureBefore, since);
  return rest.every((ending) => ending === first) ? first : undefined;
}

function choose(machine: Machine, { discriminant, cases }: SwitchStatement, scope: Scope): Ending {
  const value = machine.evaluate(discriminant, scope);
  const matches = cases.map(({ test }) => (test ? areEqual(value, machine.evaluate(test, scope)) : false));
  const from = (start: number) => (): Ending => {
    const last = cases.findIndex(
      ({ consequent }, index) => index >= start && /^(Break|Return)/.test(consequent.at(-1)?.type ?? ''),
    );
    const statements =
      start < 0 ? [] : cases.slice(start, last < 0 ? undefined : last + 1).flatMap(({ consequent }) => consequent);
    const ending = block(machine, statements, scope);
    return ending === 'break' ? undefined : ending;
  };
  const fallback = cases.findIndex(({ test }) => !test);
  for (const [index, each] of cases.entries()) {
    if (matches[index] === false && each.test) machine.postpone(each, scope, from(index), true);
  }
  if (!matches.includes(undefined)) return from(matches.includes(true) ? matches.indexOf(true) : fallback)();
  return branches(
    machine,
    [...matches.flatMap((match, index) => (match === false ? [] : [index])), fallback].map(from),
    scope,
  );
}

function visitEach(machine: Machine, node: ForOfStatement | ForInStatement, scope: Scope): Ending {
  const source = machine.evaluate(node.right, scope);
  const keys = source.kind === 'dict' ? machine.listed(source, (key) => key) : opaque(source.span);
  const { items, doubt } = machine.itemsOf(node.type === 'ForInStatement' ? keys : source);
  if (items.length === 0) machine.postpone(node.body, scope, () => turn(opaque(source.span)), true);

  function turn(item: Value): Ending {
    const inner = innerScope(scope);
    const declared = node.left.type === 'VariableDeclaration' && node.left.declarations[0];
    if (declared) machine.bind(declared.id, item, inner);
    else assign(machine, node.left, item, inner);
    return reach(machine, node.body, (body) => execute(machine, body, inner));
  }

  return looping(machine, scope, () => {
    for (const item of items) {
      const ending = doubt ? branches(machine, [() => turn(item), () => undefined], scope) : turn(item);
      if (ending && ending !== 'continue') return ending;
    }
    return undefined;
  });
}

function repeat(
  machine: Machine,
  node: Extract<Node, { type: `${'For' | 'While' | 'DoWhile'}Statement` }>,
  scope: Scope,
): Ending {
  const { init, update } = node.type === 'ForStatement' ? node : { init: null, update: null };
  if (init?.type === 'VariableDeclaration') execute(machine, init, scope);
  else if (init) machine.evaluate(init, scope);

  function turn(): Ending {
    const ending = execute(machine, node.body, scope);
    if (update) machine.evaluate(update, scope);
    return ending;
  }

  return looping(machine, scope, () => {
    const entered = machine.unsureBefore;
    for (let turns = 0; turns < MOST_TURNS && machine.unsureBefore === entered; turns++) {
      const isFirst = node.type === 'DoWhileStatement' && turns === 0;
      const truth = isFirst || !node.test || truthOf(machine.evaluate(node.test, scope));
      if (truth === false) return undefined;
      if (truth === undefined) break;
      const ending = turn();
      if (ending && ending !== 'continue') return ending;
    }
    // Twice, so that what one turn changes is unknown to the next.
    return branches(machine, [turn, turn, () => undefined], scope);
  });
}

/** What follows a loop runs however the loop was left, unless that was by a return. */
function looping(machine: Machine, scope: Scope, loop: () => Ending): Ending {
  const { frame } = functionScope(scope);
  const [entered, returned] = [machine.unsureBefore, frame?.returns.length];
  const ending = loop();
  if (frame?.returns.length === returned) machine.unsureBefore = entered;
  return ending === 'break' || ending === 'continue' ? undefined : ending;
}

function declareVariables(
  machine: Machine,
  { declarations, kind, declare }: VariableDeclaration,
  scope: Scope,
): undefined {
  const home = functionScope(scope);
  for (const { id, init } of declarations) {
    const span = spanOf(id, scope);
    const value = init ? machine.evaluate(init, scope) : declare ? opaque(span) : primitive(undefined, span);
    if (kind !== 'var') machine.bind(id, value, scope);
    else {
      for (const name of namesIn(id).filter((each) => !home.variables.has(each))) {
        home.variables.set(name, {
          value: primitive(undefined, span),
          born: scope.outer === home || scope === home ? machine.now() : (home.frame?.born ?? 0),
        });
      }
      if (init) assign(machine, id, value, scope);
    }
  }
  return undefined;
}

function declareEnum(machine: Machine, node: TSEnumDeclaration, scope: Scope): undefined {
  const dict = machine.dict(spanOf(node, scope));
  let previous: unknown = -1;
  for (const { id, initializer } of node.members) {
    const span = spanOf(id, scope);
    const next: Value = typeof previous === 'number' ? primitive(previous + 1, span) : opaque(span);
    const value = initializer ? machine.evaluate(initializer, scope) : next;
    previous = known(value)?.is;
    dict.members.set(nameOf(id) ?? '', value);
    if (typeof previous === 'number') dict.members.set(String(previous), primitive(nameOf(id), span));
  }
  machine.declare(scope, node.id.name, dict);
  return undefined;
}
