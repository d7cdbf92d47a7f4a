import type { ClassDeclaration, ClassExpression } from '@babel/types';
import type { Span } from '../project';
import type { Machine } from './machine';
import { keyFor } from './patterns';
import { innerScope, type Scope, spanOf } from './scope';
import { nameOf } from './syntax';
import { type Dict, opaque, primitive, type Value } from './values';

const SDK_METHOD = /^(_createRegisteredTool|_onrequest)$/;

/** A class is an object that holds its methods and static members alike, and that its instances inherit from. */
export function classOf(machine: Machine, node: ClassDeclaration | ClassExpression, outer: Scope): Value {
  const span = spanOf(node, outer);
  // A bundle holds its own copy of the MCP SDK, whose methods are known and need not be followed.
  const isSdk = node.body.body.some((each) => 'key' in each && SDK_METHOD.test(nameOf(each.key) ?? ''));
  if (isSdk) return opaque(span);
  const parent = node.superClass ? machine.evaluate(node.superClass, outer) : undefined;
  const scope = innerScope(outer);
  let maker: Value | undefined;
  let instance: Value | undefined;

  function setFields(self: Dict, isStatic: boolean): void {
    const inner = innerScope(scope);
    machine.declare(inner, 'this', self);
    for (const each of node.body.body) {
      if (each.type !== 'ClassProperty' && each.type !== 'ClassPrivateProperty') continue;
      const key = keyFor(machine, each.key, 'computed' in each && each.computed, inner);
      if (each.static !== isStatic || key === undefined || !each.value) continue;
      machine.set(self, key, machine.evaluate(each.value, inner), spanOf(each, scope));
    }
  }

  function construct(self: Dict, args: readonly Value[]): void {
    instance = self;
    // An instance that is made only to read the class does not show that the program makes one.
    if (machine.reading?.node !== node) machine.reached.add(node);
    function callParent(passed: readonly Value[], at: Span): Value {
      if (parent?.kind === 'dict') parent.construct?.(self, passed);
      setFields(self, false);
      return primitive(undefined, at);
    }
    if (!parent || maker?.kind !== 'closure') callParent(args, span);
    if (maker?.kind !== 'closure') return;
    const inner = innerScope(scope);
    machine.declare(inner, 'super()', { kind: 'native', span, call: callParent });
    machine.call({ ...maker, scope: inner }, args, span, self);
  }

  const type = machine.dict(span, [], { inherits: parent, construct });
  const anyInstance = (): Value => instance ?? instantiate(machine, type, Array(8).fill(opaque(span)));
  if (node.id) machine.declare(scope, node.id.name, type);
  if (parent) machine.declare(scope, 'super', parent);
  machine.postpone(node, scope, anyInstance);
  for (const each of node.body.body) {
    if (each.type !== 'ClassMethod' && each.type !== 'ClassPrivateMethod') continue;
    const key = keyFor(machine, each.key, each.computed, scope);
    const method = machine.closure(each, scope, () => (each.static ? type : anyInstance()));
    if (each.kind === 'constructor') maker = method;
    else if (key === undefined || each.kind === 'set') continue;
    else {
      type.members.set(
        key,
        each.kind === 'get' ? { kind: 'getter', get: (self) => machine.call(method, [], span, self) } : method,
      );
    }
  }
  setFields(type, true);
  return type;
}

export function instantiate(machine: Machine, type: Dict, args: readonly Value[]): Dict {
  const self = machine.dict(type.span, [], { inherits: type });
  type.construct?.(self, args);
  machine.made(self);
  return self;
}
