import type { Node } from '@babel/types';
import type { Machine } from './machine';
import { lookUp, type Scope, spanOf } from './scope';
import { bare, nameOf } from './syntax';
import { depends, either, keyOf, opaque, optionsOf, primitive, type Value } from './values';

export function keyFor(machine: Machine, key: Node, isComputed: boolean | undefined, scope: Scope): string | undefined {
  return isComputed ? keyOf(machine.evaluate(key, scope)) : nameOf(key);
}

/** Takes a value apart as a pattern says, and hands each part to the name or member that receives it. */
export function destructure(
  machine: Machine,
  pattern: Node,
  value: Value,
  scope: Scope,
  give: (target: Node, part: Value) => void,
): void {
  const span = spanOf(pattern, scope);
  const into = (inner: Node, part: Value): void => destructure(machine, inner, part, scope, give);
  switch (pattern.type) {
    case 'AssignmentPattern': {
      const options = optionsOf(value).flatMap((option) => {
        if (option.kind === 'nothing') return [machine.evaluate(pattern.right, scope)];
        return option.kind === 'opaque'
          ? [option, machine.perhaps(() => machine.evaluate(pattern.right, scope))]
          : [option];
      });
      return into(pattern.left, either(options, value.kind === 'opaque' ? value : depends(span)));
    }
    case 'RestElement':
      return into(pattern.argument, value);
    case 'TSParameterProperty':
      return destructure(machine, pattern.parameter, value, scope, (target, part) => {
        give(target, part);
        const self = lookUp(scope, 'this')?.value;
        if (self?.kind === 'dict') machine.set(self, nameOf(target) ?? '', part, span);
      });
    case 'ArrayPattern': {
      const { items, doubt } = machine.itemsOf(value);
      for (const [index, element] of pattern.elements.entries()) {
        const part = element?.type === 'RestElement' ? machine.list(span, items.slice(index)) : items[index];
        if (element) into(element, doubt ? opaque(span, doubt.reason) : (part ?? primitive(undefined, span)));
      }
      return;
    }
    case 'ObjectPattern': {
      const taken: (string | undefined)[] = [];
      for (const property of pattern.properties) {
        if (property.type === 'RestElement') {
          const rest = machine.dict(value.span);
          machine.copy(rest, value, span);
          for (const key of taken) {
            if (key === undefined) machine.blur(rest, opaque(span));
            else machine.set(rest, key, undefined, span);
          }
          into(property, rest);
          continue;
        }
        const key = keyFor(machine, property.key, property.computed, scope);
        taken.push(key);
        into(property.value, key === undefined ? opaque(span) : machine.member(value, key, spanOf(property, scope)));
      }
      return;
    }
    default:
      give(pattern, value);
  }
}

/** Undefined deletes the member. */
export function assign(machine: Machine, target: Node, value: Value | undefined, scope: Scope): void {
  if (value) destructure(machine, bare(target), value, scope, (leaf, part) => store(machine, bare(leaf), part, scope));
  else store(machine, bare(target), undefined, scope);
}

function store(machine: Machine, target: Node, value: Value | undefined, scope: Scope): void {
  const span = spanOf(target, scope);
  if (target.type === 'Identifier' && value) {
    const variable = lookUp(scope, target.name);
    machine.named(target.name, value, span);
    if (!variable) machine.declare(scope, target.name, value);
    else if (machine.isFrozen(variable)) return;
    else if (machine.isSure(variable) || variable.value.kind === 'getter') variable.value = value;
    else variable.value = either([variable.value, value], depends(span));
  }
  if (target.type !== 'MemberExpression' && target.type !== 'OptionalMemberExpression') return;
  const owners = optionsOf(machine.evaluate(target.object, scope));
  const key = keyFor(machine, target.property, target.computed, scope);
  for (const owner of owners) {
    if (key !== undefined && value) machine.named(key, value, span, owner);
    if (key !== undefined && value && owner.kind === 'opaque') machine.overridden(owner, key, value);
    if (owner.kind === 'dict' && key !== undefined) {
      machine.perhaps(() => machine.set(owner, key, value, span), owners.length > 1);
    } else if (owner.kind === 'list' && value && !machine.isFrozen(owner)) {
      const isPlain = machine.isSure(owner) && owners.length === 1 && !owner.doubt && Number(key) <= owner.items.length;
      owner.items[isPlain ? Number(key) : owner.items.length] = value;
      if (!isPlain) machine.blur(owner, opaque(span));
    } else machine.blur(owner, opaque(span, 'This changes it in a way that is only known when the code runs.'));
  }
}
