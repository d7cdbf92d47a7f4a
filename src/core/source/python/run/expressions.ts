import type { Call, Comprehension, ExprNode } from 'py-ast';
import type { Span } from '../../project';
import { type Doubt, type Text, unknown } from '../../traced';
import { readString, type StringNode } from '../literal';
import { quoted } from '../script';
import { itemOf, itemsOf } from './containers';
import { defineFunction } from './definitions';
import { conditional, dictOf, either, listOf, type Machine, spend, undecided } from './machine';
import { attributeOf, lookUp, setMember } from './names';
import { compare, operate } from './operators';
import { formatted } from './strings';
import {
  type Arguments,
  bind,
  type Dict,
  doubtOf,
  knownString,
  type List,
  newScope,
  opaque,
  type Scope,
  scalar,
  truthOf,
  type Value,
} from './values';

type Expression<Type extends ExprNode['nodeType']> = Extract<ExprNode, { nodeType: Type }>;

export function evaluate(machine: Machine, node: ExprNode, scope: Scope): Value {
  spend(machine);
  const { script } = scope;
  const span = script.spanOf(node);
  const value = (child: ExprNode): Value => evaluate(machine, child, scope);
  const computed = (): Value => unknown(span, `${quoted({ script, node })} is computed when the program runs.`);

  switch (node.nodeType) {
    case 'Constant': {
      const constant: unknown = node.value;
      if (script.text.startsWith('...', script.startOf(node))) return { kind: 'foreign', span, name: 'Ellipsis' };
      if (typeof constant === 'string') return stringValue(machine, node, scope);
      if (constant === null || typeof constant === 'boolean' || typeof constant === 'bigint') {
        return scalar(constant, span);
      }
      const isExact = typeof constant === 'number' && Math.abs(constant) <= Number.MAX_SAFE_INTEGER;
      const isFloat = typeof constant === 'number' && Number.isFinite(constant) && /[.e]/i.test(script.sourceOf(node));
      return isExact || isFloat ? { ...scalar(constant, span), isFloat } : computed();
    }
    case 'JoinedStr':
      return stringValue(machine, node, scope);
    case 'Name':
      return lookUp(machine, scope, node.id, span);
    case 'Attribute':
      return attributeOf(machine, value(node.value), node.attr, span);
    case 'Subscript':
      return itemOf(machine, value(node.value), value(node.slice), node.slice.nodeType === 'Tuple', span);
    case 'Call':
      return machine.call(value(node.func), argumentsOf(machine, node, scope));
    case 'List':
    case 'Tuple':
    case 'Set': {
      const { items, doubt } = spread(machine, node.elts, scope);
      const unordered = node.nodeType === 'Set' && items.length > 1;
      const order = unordered ? { span, reason: 'A set has no fixed order.' } : undefined;
      const list: List = { ...listOf(machine, span, items, doubt ?? order), written: { script, node } };
      machine.watcher.made(list);
      return list;
    }
    case 'Dict':
      return dictValue(machine, node, scope);
    case 'BinOp':
      return operate(machine, node.op.nodeType, value(node.left), value(node.right), span) ?? computed();
    case 'UnaryOp': {
      const operand = value(node.operand);
      const truth = truthOf(operand);
      if (node.op.nodeType === 'Not') return truth === undefined ? computed() : scalar(!truth, span);
      if (operand.kind !== 'scalar' || typeof operand.value !== 'number') return computed();
      if (node.op.nodeType === 'Invert') return computed();
      return { ...operand, span, value: node.op.nodeType === 'USub' ? 0 - operand.value : operand.value };
    }
    case 'BoolOp':
      return shortCircuit(machine, node.values, node.op.nodeType === 'Or', scope) ?? computed();
    case 'Compare': {
      const [left, right] = [node.left, ...node.comparators].map(value);
      const [operator, chained] = node.ops;
      const result = left && right && operator && !chained ? compare(operator.nodeType, left, right) : undefined;
      return result === undefined ? computed() : scalar(result, span);
    }
    case 'IfExp': {
      const truth = truthOf(value(node.test));
      if (truth !== undefined) return value(truth ? node.body : node.orelse);
      return undecided(machine, () => either(value(node.body), value(node.orelse), span));
    }
    case 'ListComp':
    case 'GeneratorExp':
    case 'SetComp': {
      const items: Value[] = [];
      const doubt = comprehend(machine, node.generators, scope, (inner) => {
        items.push(evaluate(machine, node.elt, inner));
      });
      return node.nodeType === 'SetComp' ? computed() : listOf(machine, span, items, doubt);
    }
    case 'DictComp': {
      const dict = dictOf(machine, span, []);
      const doubt = comprehend(machine, node.generators, scope, (inner) => {
        const key = knownString(evaluate(machine, node.key, inner));
        setMember(machine, dict, key, evaluate(machine, node.value, inner), span);
      });
      dict.doubt ??= doubt;
      return dict;
    }
    case 'NamedExpr': {
      const result = value(node.value);
      assign(machine, node.target, result, scope);
      return result;
    }
    case 'Lambda':
      return defineFunction(machine, node, scope);
    case 'Await':
      return value(node.value);
    case 'Yield':
    case 'YieldFrom':
      if (node.value) value(node.value);
      scope.results.push(computed());
      return computed();
    default:
      return computed();
  }
}

function stringValue(machine: Machine, node: StringNode, scope: Scope): Text {
  const { script } = scope;
  const holes = node.nodeType === 'JoinedStr' ? node.values.filter((part) => part.nodeType === 'FormattedValue') : [];
  const text = readString(script, node, (index) => {
    const hole = holes[index];
    if (!hole) return [];
    const source = script.sourceOf(hole);
    const isPlain = !hole.format_spec && hole.conversion !== 114 && hole.conversion !== 97;
    const value = evaluate(machine, hole.value, scope);
    const reason = `${quoted({ script, node: hole.value })} is filled in when the program runs.`;
    return (isPlain && formatted(value)?.pieces) || [{ value: source, doubt: { span: script.spanOf(hole), reason } }];
  });
  spend(machine, text.pieces.length + (script.endOf(node) - script.startOf(node)) / 8);
  return text;
}

function dictValue(machine: Machine, node: Expression<'Dict'>, scope: Scope): Dict {
  const { script } = scope;
  const dict: Dict = { ...dictOf(machine, script.spanOf(node), []), written: { script, node } };
  for (const [index, valueNode] of node.values.entries()) {
    const keyNode = node.keys[index];
    const key = keyNode && evaluate(machine, keyNode, scope);
    const value = evaluate(machine, valueNode, scope);
    const name = knownString(key ?? undefined);
    if (name !== undefined) dict.members.set(name, value);
    else if (key) dict.doubt = { span: key.span, reason: 'This key is not a string that is known here.' };
    else if (value.kind === 'dict') {
      spend(machine, value.members.size);
      for (const [each, member] of value.members) dict.members.set(each, member);
      dict.doubt ??= value.doubt;
    } else dict.doubt = { ...doubtOf(value), span: script.spanOf(valueNode) };
  }
  machine.watcher.made(dict);
  return dict;
}

function spread(machine: Machine, nodes: readonly ExprNode[], scope: Scope): { items: Value[]; doubt?: Doubt } {
  let doubt: Doubt | undefined;
  const items = nodes.flatMap((node) => {
    if (node.nodeType !== 'Starred') return [evaluate(machine, node, scope)];
    const list = itemsOf(machine, evaluate(machine, node.value, scope));
    doubt ??= list.doubt;
    return list.items;
  });
  return { items, doubt };
}

function argumentsOf(machine: Machine, node: Call, scope: Scope): Arguments {
  const { items: positional, doubt: unsure } = spread(machine, node.args, scope);
  const named = new Map<string, Value>();
  let doubt = unsure;
  for (const keyword of node.keywords) {
    const value = evaluate(machine, keyword.value, scope);
    if (keyword.arg) named.set(keyword.arg, value);
    else if (value.kind === 'dict') {
      for (const [name, member] of value.members) named.set(name, member);
      doubt ??= value.doubt;
    } else doubt ??= doubtOf(value);
  }
  return { positional, named, doubt, span: scope.script.spanOf(node), site: { script: scope.script, node } };
}

function shortCircuit(machine: Machine, nodes: readonly ExprNode[], stopsAt: boolean, scope: Scope): Value | undefined {
  const [node, ...rest] = nodes;
  const value = node && evaluate(machine, node, scope);
  const truth = truthOf(value);
  if (!value || rest.length === 0 || truth === stopsAt) return value;
  if (truth !== undefined) return shortCircuit(machine, rest, stopsAt, scope);
  const other = undecided(machine, () => shortCircuit(machine, rest, stopsAt, scope));
  // The fallback is the best guess at a text, and no guess at a condition.
  if (other?.kind === 'text') return either(value.kind === 'text' ? value : other, opaque(value), value.span);
  return other?.kind === 'foreign' ? other : undefined;
}

/** Visits each combination of a comprehension's loops, and says why the visits may not be the program's. */
function comprehend(
  machine: Machine,
  [loop, ...rest]: readonly Comprehension[],
  outer: Scope,
  visit: (scope: Scope) => void,
): Doubt | undefined {
  if (!loop) {
    visit(outer);
    return undefined;
  }
  const source = evaluate(machine, loop.iter, outer);
  const list = itemsOf(machine, source);
  let { doubt } = list;
  for (const item of list.doubt && list.items.length === 0 ? [opaque(source)] : list.items) {
    const scope = newScope(outer.script, outer);
    assign(machine, loop.target, item, scope);
    const truths = loop.ifs.map((test) => truthOf(evaluate(machine, test, scope)));
    if (truths.includes(false)) continue;
    if (truths.includes(undefined)) doubt ??= conditional(outer.script.spanOf(loop.iter));
    const inner = comprehend(machine, rest, scope, visit);
    doubt ??= inner;
  }
  return doubt;
}

export function assign(machine: Machine, target: ExprNode, value: Value, scope: Scope): void {
  const span: Span = scope.script.spanOf(target);
  if (target.nodeType === 'Name') bind(scope, target.id, value);
  else if (target.nodeType === 'Attribute') {
    setMember(machine, evaluate(machine, target.value, scope), target.attr, value, span);
  } else if (target.nodeType === 'Subscript') {
    const key = knownString(evaluate(machine, target.slice, scope));
    setMember(machine, evaluate(machine, target.value, scope), key, value, span);
  } else if (target.nodeType === 'Starred') assign(machine, target.value, value, scope);
  else if (target.nodeType === 'Tuple' || target.nodeType === 'List') {
    const { items, doubt } = itemsOf(machine, value);
    const fits = !doubt && items.length === target.elts.length && target.elts.every((e) => e.nodeType !== 'Starred');
    for (const [index, each] of target.elts.entries()) {
      assign(machine, each, (fits && items[index]) || opaque(value), scope);
    }
  }
}
