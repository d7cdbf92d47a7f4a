import type {
  ArrayExpression,
  AssignmentExpression,
  BinaryExpression,
  LogicalExpression,
  Node,
  ObjectExpression,
  TemplateLiteral,
  UnaryExpression,
} from '@babel/types';
import { numberOf } from '../../document/json';
import type { Span } from '../project';
import { callOf, newOf } from './calls';
import { classOf } from './classes';
import type { Machine } from './machine';
import { binary, concatenate, typeOf } from './operators';
import { assign, keyFor } from './patterns';
import { codeOf, functionScope, lookUp, type Scope, spanOf } from './scope';
import { joinedText, partsOf, quasiText } from './strings';
import { bare } from './syntax';
import {
  depends,
  either,
  isNullish,
  known,
  type List,
  opaque,
  optionsOf,
  primitive,
  truthOf,
  type Value,
} from './values';

/** Python's three are here because, apart from them, a pasted Python literal is a JavaScript one. */
const CONSTANTS = new Map(
  Object.entries({ undefined, Infinity: Number.POSITIVE_INFINITY, True: true, False: false, None: null }),
);
/** The constants of Gemini's SDKs, each of which stands for its own name. */
const GEMINI_TYPE = /^(?:\w+\.)*\w*Type\.(OBJECT|ARRAY|STRING|NUMBER|INTEGER|BOOLEAN|NULL)$/;

export function evaluate(machine: Machine, wrapped: Node, scope: Scope): Value {
  machine.spend();
  const node = bare(wrapped);
  const span = spanOf(node, scope);
  const of = (child: Node): Value => evaluate(machine, child, scope);
  switch (node.type) {
    case 'StringLiteral':
      return joinedText([node], scope.module);
    case 'NumericLiteral': {
      const exact = Number.isSafeInteger(node.value) ? node.value : numberOf(codeOf(node, scope).replaceAll('_', ''));
      return primitive(typeof exact === 'bigint' ? exact : node.value, span);
    }
    case 'BooleanLiteral':
      return primitive(node.value, span);
    case 'NullLiteral':
      return primitive(null, span);
    case 'RegExpLiteral':
      return { kind: 'pattern', span, source: node.pattern, flags: node.flags };
    case 'TemplateLiteral':
      return template(machine, node, scope);
    case 'Identifier':
      return variable(node.name, scope, span);
    case 'ThisExpression':
      return variable('this', scope, span);
    case 'Super':
      return variable('super', scope, span);
    case 'ObjectExpression':
      return object(machine, node, scope);
    case 'ArrayExpression': {
      const list = { ...spread(machine, node.elements, scope, span), node };
      machine.made(list);
      return list;
    }
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return machine.closure(node, scope);
    case 'ClassExpression':
      return classOf(machine, node, scope);
    case 'MemberExpression':
    case 'OptionalMemberExpression': {
      const target = of(node.object);
      const key = keyFor(machine, node.property, node.computed, scope);
      if (isNullish(target)) return primitive(undefined, span);
      const type = target.kind === 'opaque' && span.end - span.start < 80 && GEMINI_TYPE.exec(codeOf(node, scope))?.[1];
      if (type) return primitive(type, span);
      return key === undefined ? opaque(span) : machine.member(target, key, span);
    }
    case 'CallExpression':
    case 'OptionalCallExpression':
      return callOf(machine, node, scope, spread(machine, node.arguments, scope, span).items);
    case 'NewExpression':
      return newOf(machine, node, scope, spread(machine, node.arguments, scope, span).items);
    case 'ConditionalExpression': {
      const truth = truthOf(of(node.test));
      if (truth !== undefined) return of(truth ? node.consequent : node.alternate);
      return either(
        [node.consequent, node.alternate].map((each) => machine.perhaps(() => of(each))),
        depends(span),
      );
    }
    case 'LogicalExpression':
      return logical(machine, node.operator, of(node.left), () => of(node.right), span);
    case 'BinaryExpression':
      if (node.operator === 'instanceof') return instanceOf(machine, of(node.left), of(node.right), span);
      return node.operator === '+'
        ? sum(machine, node, scope)
        : binary(node.operator, of(node.left), of(node.right), span);
    case 'UnaryExpression':
      return unary(machine, node, scope);
    case 'UpdateExpression': {
      const old = of(node.argument);
      const next = binary(node.operator === '++' ? '+' : '-', old, primitive(1, span), span);
      assign(machine, node.argument, next, scope);
      return node.prefix ? next : old;
    }
    case 'AssignmentExpression':
      return assignment(machine, node, scope);
    case 'SequenceExpression':
      return node.expressions.map(of).at(-1) ?? opaque(span);
    case 'YieldExpression': {
      const value = node.argument && of(node.argument);
      return value && functionScope(scope).frame?.isAwaited ? value : opaque(span);
    }
    case 'TaggedTemplateExpression': {
      const reason = 'This text goes through a function when the code runs.';
      return { ...opaque(span, reason), options: [template(machine, node.quasi, scope), opaque(span, reason)] };
    }
    default:
      return opaque(span);
  }
}

function variable(name: string, scope: Scope, span: Span): Value {
  const value = lookUp(scope, name)?.value;
  if (value) return value.kind === 'getter' ? value.get(opaque(span)) : value;
  if (CONSTANTS.has(name)) return primitive(CONSTANTS.get(name), span);
  const reason = name === 'process' ? 'This comes from the environment.' : `\`${name}\` is not defined in this file.`;
  // A pasted piece of code often leaves its imports behind.
  return { ...opaque(span, reason), origin: name === 'z' ? { module: 'zod', path: [] } : { module: '', path: [name] } };
}

function template(machine: Machine, node: TemplateLiteral, scope: Scope): Value {
  const parts = node.quasis.flatMap((quasi, index) => {
    const hole = node.expressions[index];
    const text = quasiText(quasi, scope.module);
    return hole ? [text, operand(machine, hole, scope)] : [text];
  });
  return concatenate(machine, parts, spanOf(node, scope));
}

/** What is not known in a text is shown as the code that stands there. */
function operand(machine: Machine, node: Node, scope: Scope): Value {
  const value = evaluate(machine, node, scope);
  if (value.kind === 'text' || known(value)) return value;
  const span = spanOf(node, scope);
  const doubt = opaque(span, value.kind === 'opaque' ? value.reason : undefined);
  const code = span.end - span.start > 40 ? '…' : codeOf(node, scope);
  return { kind: 'text', span, pieces: [{ value: `\${${code}}`, doubt }] };
}

function sum(machine: Machine, node: BinaryExpression, scope: Scope): Value {
  const span = spanOf(node, scope);
  const parts = partsOf(node, scope.module).map((part) => ('pieces' in part ? part : operand(machine, part, scope)));
  if (parts[0]?.kind === 'text' && parts.some(known)) {
    const isText = parts.some((part) => part.kind === 'text' && part.pieces.some(({ doubt }) => !doubt));
    return isText ? concatenate(machine, parts, span) : opaque(span);
  }
  return parts.reduce((left, right) => add(machine, left, right, span));
}

function instanceOf(machine: Machine, value: Value, type: Value, span: Span): Value {
  const answer = value.kind === 'schema' ? machine.isInstance(value, type) : undefined;
  return answer === undefined ? opaque(span) : primitive(answer, span);
}

function add(machine: Machine, left: Value, right: Value, span: Span): Value {
  const isText = [left, right].some((each) => each.kind === 'text' && each.pieces.some(({ doubt }) => !doubt));
  return isText ? concatenate(machine, [left, right], span) : binary('+', left, right, span);
}

function logical(
  machine: Machine,
  operator: LogicalExpression['operator'],
  left: Value,
  right: () => Value,
  span: Span,
): Value {
  function goesOn(value: Value): boolean | undefined {
    if (operator === '??') return isNullish(value);
    const truth = truthOf(value);
    return truth === undefined ? undefined : truth === (operator === '&&');
  }
  const verdict = goesOn(left);
  if (verdict !== undefined) return verdict ? right() : left;
  // Where `a && b` gives `a`, that is something false, which a spread ignores.
  const kept =
    operator === '&&'
      ? [primitive(false, span), primitive(undefined, span)]
      : optionsOf(left).filter((option) => !goesOn(option));
  return either(
    [machine.perhaps(right), ...kept],
    left.kind === 'opaque' && !left.options ? { span, reason: left.reason } : depends(span),
  );
}

function unary(machine: Machine, node: UnaryExpression, scope: Scope): Value {
  const span = spanOf(node, scope);
  if (node.operator === 'delete') {
    assign(machine, node.argument, undefined, scope);
    return primitive(true, span);
  }
  const value = evaluate(machine, node.argument, scope);
  if (node.operator === 'void') return primitive(undefined, span);
  if (node.operator === 'typeof') return typeOf(value, span);
  if (node.operator === '!') return truthOf(value) === undefined ? opaque(span) : primitive(!truthOf(value), span);
  return node.operator === '~'
    ? opaque(span)
    : binary('*', value, primitive(node.operator === '-' ? -1 : 1, span), span);
}

function assignment(machine: Machine, node: AssignmentExpression, scope: Scope): Value {
  const span = spanOf(node, scope);
  const operator = node.operator.slice(0, -1);
  const of = (child: Node): Value => evaluate(machine, child, scope);
  let value: Value;
  if (operator === '') value = of(node.right);
  else if (operator === '||' || operator === '&&' || operator === '??') {
    value = logical(machine, operator, of(node.left), () => of(node.right), span);
  } else if (operator === '+') value = add(machine, of(node.left), of(node.right), span);
  else value = binary(operator, of(node.left), of(node.right), span);
  assign(machine, node.left, value, scope);
  return value;
}

function object(machine: Machine, node: ObjectExpression, scope: Scope): Value {
  const dict = machine.dict(spanOf(node, scope), [], { node });
  const copied: Value[] = [];
  for (const property of node.properties) {
    const span = spanOf(property, scope);
    if (property.type === 'SpreadElement') {
      const source = evaluate(machine, property.argument, scope);
      machine.copy(dict, source, span);
      if (source.kind === 'opaque') copied.push(source);
      continue;
    }
    const key = keyFor(machine, property.key, property.computed, scope);
    const value =
      property.type === 'ObjectMethod'
        ? machine.closure(property, scope, () => dict)
        : evaluate(machine, property.value, scope);
    if (key === undefined) machine.blur(dict, opaque(span));
    else if (property.type === 'ObjectMethod' && property.kind === 'get') {
      machine.set(dict, key, { kind: 'getter', get: (self) => machine.call(value, [], span, self) }, span);
    } else {
      machine.set(dict, key, value, span);
      machine.named(key, value, spanOf(property.key, scope), dict);
      for (const source of copied) machine.overridden(source, key, value);
    }
  }
  machine.made(dict);
  return dict;
}

function spread(
  machine: Machine,
  nodes: readonly (ArrayExpression['elements'][number] | Node)[],
  scope: Scope,
  span: Span,
): List {
  let doubt: List['doubt'];
  const items = nodes.flatMap((node) => {
    if (node?.type !== 'SpreadElement') {
      return [
        node ? evaluate(machine, node, scope) : opaque(span, 'This list has two commas with nothing between them.'),
      ];
    }
    const inner = machine.itemsOf(evaluate(machine, node.argument, scope));
    doubt ??= inner.doubt;
    return inner.items;
  });
  return machine.list(span, items, { doubt });
}
