import type { Node } from '@babel/types';
import { type Json, valueAt } from '../../document/json';
import { definesTools, valuesWithin } from './choose';
import type { Item } from './items';
import { startOf } from './literal';
import { TextFault } from './source';
import type { Binding, Survey } from './survey';

interface Change {
  readonly target: Node;
  /** What is added to the target, when that is all that happens. */
  readonly added?: readonly Node[];
}

/** The methods of JavaScript's and Python's lists and dictionaries that work in place. */
const ADDS = /^(push|unshift|append|extend)$/;
const EDITS = /^(pop|shift|splice|sort|reverse|fill|copyWithin|insert|remove|clear|update|setdefault|popitem)$/;
/** The functions of `Object` and `Reflect` that change their first argument. */
const EDITS_ARGUMENT = /^(assign|set|defineProperty|defineProperties|deleteProperty)$/;
const CONVERSATION_KEYS = ['messages', 'contents', 'input'];

/** Throws at the first statement that changes anything which the chosen literals are made of. */
export function refuseChanges(chosen: readonly Item[], script: Survey, read: (node: Node) => Item): void {
  const changes = script.effects.flatMap((node) => {
    const change = changeIn(node);
    return change ? [{ ...change, node }] : [];
  });
  if (changes.length === 0) return;
  const used = valuesWithin(chosen);
  for (const { value } of chosen) used.add(value);
  const conversations = new Set<Json | undefined>(
    chosen.flatMap(({ value }) => CONVERSATION_KEYS.map((key) => valueAt(value, [key]))),
  );

  function itemAt(node: Node | undefined): Item[] {
    try {
      return node ? [read(node)] : [];
    } catch (error) {
      if (error instanceof TextFault) return [];
      throw error;
    }
  }

  for (const { node, target, added } of changes) {
    const additions = target.type === 'Identifier' ? added : undefined;
    // A tool that is added to a list is read where it stands.
    if (additions?.every((each) => itemAt(each).some(definesTools))) continue;
    for (const { name, values } of bindingsBehind(target, script)) {
      // Every loop adds to its conversation, of which only the start is taken.
      const matters = ({ value }: Item): boolean => used.has(value) && !(additions && conversations.has(value));
      if (!values.flatMap(itemAt).some(matters)) continue;
      throw new TextFault(
        `This changes \`${name}\`, and code is never run. Write the result in its place.`,
        startOf(node),
      );
    }
  }
}

function changeIn(node: Node): Change | undefined {
  if (node.type === 'AssignmentExpression') return memberChange(node.left);
  if (node.type === 'UpdateExpression') return memberChange(node.argument);
  if (node.type === 'UnaryExpression') return node.operator === 'delete' ? { target: node.argument } : undefined;
  if (!('callee' in node && 'property' in node.callee && node.callee.property.type === 'Identifier')) return undefined;
  if (!('object' in node.callee && 'arguments' in node)) return undefined;
  const { object } = node.callee;
  const method = node.callee.property.name;
  if (object.type === 'Identifier' && /^(Object|Reflect)$/.test(object.name)) {
    const [target] = node.arguments;
    return target && EDITS_ARGUMENT.test(method) ? { target } : undefined;
  }
  if (ADDS.test(method)) return { target: object, added: node.arguments };
  return EDITS.test(method) ? { target: object } : undefined;
}

function memberChange(target: Node): Change | undefined {
  return target.type === 'MemberExpression' ? { target } : undefined;
}

/** The variable that an expression starts from, and those that its value was taken out of. */
function bindingsBehind(target: Node, { bindingOf }: Survey): Set<Binding> {
  const bindings = new Set<Binding>();
  let binding = bindingOf(rootOf(target));
  while (binding && !bindings.has(binding)) {
    bindings.add(binding);
    binding = binding.source && bindingOf(rootOf(binding.source));
  }
  return bindings;
}

function rootOf(node: Node): Node {
  if (node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression') return rootOf(node.object);
  const isCast =
    node.type === 'TSAsExpression' || node.type === 'TSTypeAssertion' || node.type === 'TSNonNullExpression';
  return isCast ? rootOf(node.expression) : node;
}
