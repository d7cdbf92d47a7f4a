import type { ExprNode, StmtNode } from 'py-ast';
import type { Span } from '../../project';
import { unknown } from '../../traced';
import type { Statement } from '../script';
import { callOnDict, callOnList, itemsOf } from './containers';
import { decorate, defineClass, defineFunction } from './definitions';
import { assign } from './expressions';
import { conditional, type Exit, eitherBinding, type Machine, spend, undecided } from './machine';
import { attributeOf } from './names';
import { operate } from './operators';
import { type Binding, bind, computed, given, opaque, type Scope, scalar, truthOf, type Value } from './values';

type Branch = () => Exit | undefined;

export function execute(machine: Machine, body: readonly StmtNode[], scope: Scope): Exit | undefined {
  for (const node of body) {
    spend(machine);
    const exit = step(machine, node, scope);
    if (exit) return exit;
  }
  return undefined;
}

function step(machine: Machine, node: StmtNode, scope: Scope): Exit | undefined {
  const { script } = scope;
  const span = script.spanOf(node);
  const value = (child: ExprNode): Value => machine.evaluate(child, scope);
  const block = (body: readonly StmtNode[]): Branch => {
    return () => execute(machine, body, scope);
  };

  switch (node.nodeType) {
    case 'Return':
      scope.results.push(node.value ? value(node.value) : scalar(null, span));
      return 'return';
    case 'Raise':
      return 'raise';
    case 'Break':
      return 'break';
    case 'Continue':
      return 'continue';
    case 'If': {
      const truth = truthOf(value(node.test));
      const [taken, passed] = truth === false ? [node.orelse, node.body] : [node.body, node.orelse];
      const isDecided = truth !== undefined && !machine.watcher.passes(passed, scope);
      if (isDecided) return execute(machine, taken, scope);
      return oneOf(
        machine,
        scope,
        span,
        [taken, passed].map((body) => maybe(machine, block(body))),
      );
    }
    case 'Match':
      return oneOf(machine, scope, span, [...node.cases.map(({ body }) => maybe(machine, block(body))), block([])]);
    case 'Try':
    case 'TryStar': {
      const handlers = node.handlers.map(({ body }) => maybe(machine, block(body)));
      const exit = oneOf(machine, scope, span, [block([...node.body, ...node.orelse]), ...handlers]);
      return execute(machine, node.finalbody, scope) ?? exit;
    }
    case 'With':
    case 'AsyncWith':
      for (const { context_expr: manager, optional_vars: target } of node.items) {
        const managed = value(manager);
        if (target) assign(machine, target, managed, scope);
      }
      return execute(machine, node.body, scope);
    case 'While':
      oneOf(machine, scope, span, [maybe(machine, () => once(execute(machine, node.body, scope))), block([])]);
      return undefined;
    case 'For':
    case 'AsyncFor':
      return loop(machine, node, scope);
    default:
      simpleStep(machine, node, scope, span);
      return undefined;
  }
}

function simpleStep(machine: Machine, node: StmtNode, scope: Scope, span: Span): void {
  const value = (child: ExprNode): Value => machine.evaluate(child, scope);
  switch (node.nodeType) {
    case 'Expr':
      if (node.value.nodeType !== 'Constant') value(node.value);
      break;
    case 'Assign': {
      const result = value(node.value);
      for (const target of node.targets) assign(machine, target, result, scope);
      break;
    }
    case 'AnnAssign':
      if (node.target.nodeType === 'Name') {
        scope.owner?.fields.set(node.target.id, {
          type: () => value(node.annotation),
          site: { script: scope.script, node },
        });
      }
      if (node.value) assign(machine, node.target, value(node.value), scope);
      break;
    case 'AugAssign': {
      const [left, right] = [value(node.target), value(node.value)];
      if (left.kind === 'list') callOnList(machine, left, 'extend', given(span, right));
      else if (left.kind === 'dict') callOnDict(machine, left, 'update', given(span, right));
      else {
        const result = operate(machine, node.op.nodeType, left, right, span);
        assign(machine, node.target, result ?? unknown(span, computed({ span }).reason), scope);
      }
      break;
    }
    case 'Delete':
      for (const target of node.targets) {
        if (target.nodeType !== 'Subscript') continue;
        const owner = value(target.value);
        machine.call(attributeOf(machine, owner, 'pop', span), given(span, value(target.slice)));
      }
      break;
    case 'TypeAlias':
      if (node.name.nodeType === 'Name') {
        const args = given(span, { kind: 'text', span, pieces: [{ value: node.name.id }] });
        const alias = (): Value => ({
          kind: 'foreign',
          span,
          name: 'typing.TypeAliasType',
          args: { ...args, positional: [...args.positional, value(node.value)] },
        });
        bind(scope, node.name.id, lazily(alias, span));
      }
      break;
    case 'FunctionDef':
    case 'AsyncFunctionDef':
      bind(scope, node.name, decorate(machine, defineFunction(machine, node, scope), node.decorator_list, scope));
      break;
    case 'ClassDef':
      bind(scope, node.name, decorate(machine, defineClass(machine, node, scope), node.decorator_list, scope));
      break;
    case 'Import':
      for (const { name, asname } of node.names) {
        const path = asname ? name : (name.split('.')[0] ?? name);
        bind(
          scope,
          asname ?? path,
          lazily(() => machine.modules.resolve(path, 0, span), span),
        );
      }
      break;
    case 'ImportFrom':
      importFrom(machine, node, scope, span);
      break;
    default:
  }
}

function importFrom(machine: Machine, node: Statement<'ImportFrom'>, scope: Scope, span: Span): void {
  const module = (): Value => machine.modules.resolve(node.module ?? '', node.level ?? 0, span);
  for (const { name, asname } of node.names) {
    if (name === '*') scope.stars.push(module());
    else {
      bind(
        scope,
        asname ?? name,
        lazily(() => attributeOf(machine, module(), name, span), span),
      );
    }
  }
}

function lazily(find: () => Value, span: Span): Binding {
  let found: Value | undefined;
  let isUnderWay = false;
  function follow(): Value {
    if (found) return found;
    if (isUnderWay) return unknown(span, 'This refers to itself.');
    isUnderWay = true;
    try {
      const value = find();
      // A module that is still being read may not have come to the name yet.
      if (value.kind !== 'unknown' && !(value.kind === 'foreign' && value.name.startsWith('?'))) found = value;
      return value;
    } finally {
      isUnderWay = false;
    }
  }
  return { kind: 'import', follow };
}

function maybe(machine: Machine, branch: Branch): Branch {
  return () => undecided(machine, branch);
}

/** Leaving a loop's body is not leaving the code around the loop. */
function once(exit: Exit | undefined): Exit | undefined {
  return exit === 'break' || exit === 'continue' ? undefined : exit;
}

/** Takes each branch from the same start, and keeps of their names what they agree on. */
function oneOf(machine: Machine, scope: Scope, span: Span, branches: readonly Branch[]): Exit | undefined {
  const outcomes = branches.map((branch) => {
    const journal = new Map<string, Binding | undefined>();
    scope.journals.push(journal);
    const exit = branch();
    scope.journals.pop();
    const names = new Map([...journal.keys()].map((name) => [name, scope.names.get(name)]));
    for (const [name, before] of journal) {
      if (before) scope.names.set(name, before);
      else scope.names.delete(name);
    }
    return { exit, names };
  });
  const live = outcomes.filter(({ exit }) => exit !== 'raise');
  // What a branch that returns has defined is still needed by the functions that it gave out.
  const going = live.some(({ exit }) => exit !== 'return') ? live.filter(({ exit }) => exit !== 'return') : live;
  for (const name of new Set(live.flatMap(({ names }) => [...names.keys()]))) {
    const held = going.flatMap(({ names }) => names.get(name) ?? scope.names.get(name) ?? []);
    const [first = live.find(({ names }) => names.has(name))?.names.get(name), ...others] = held;
    if (first) {
      bind(
        scope,
        name,
        others.reduce((one, other) => eitherBinding(one, other, span), first),
      );
    }
  }
  const exits = new Set(live.map(({ exit }) => exit));
  if (exits.size <= 1) return live.length === 0 ? 'raise' : live[0]?.exit;
  // Whether what follows is reached is now undecided.
  machine.undecidedSince = ++machine.clock;
  return exits.has(undefined) ? undefined : 'continue';
}

function loop(machine: Machine, node: Statement<'For' | 'AsyncFor'>, scope: Scope): Exit | undefined {
  const source = machine.evaluate(node.iter, scope);
  const { items, doubt } = itemsOf(machine, source);
  const span = scope.script.spanOf(node.iter);
  const [before, results] = [machine.undecidedSince, scope.results.length];
  const journal = new Map<string, Binding | undefined>();
  if (doubt) machine.undecidedSince = ++machine.clock;
  scope.journals.push(journal);
  let exit: Exit | undefined;
  for (const item of doubt && items.length === 0 ? [opaque(source)] : items) {
    assign(machine, node.target, item, scope);
    exit = execute(machine, node.body, scope);
    if (exit && exit !== 'continue' && !doubt) break;
  }
  scope.journals.pop();
  if (machine.undecidedSince === before) {
    return exit === 'break' ? undefined : (once(exit) ?? execute(machine, node.orelse, scope));
  }

  // How often the body ran is not known, so neither is what it assigned.
  const vague = unknown(span, conditional(span).reason);
  for (const name of journal.keys()) bind(scope, name, eitherBinding(scope.names.get(name) ?? vague, vague, span));
  if (scope.results.length === results) machine.undecidedSince = before;
  return undefined;
}
