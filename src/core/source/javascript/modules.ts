import type { Node } from '@babel/types';
import type { Span } from '../project';
import type { Machine } from './machine';
import { type Module, type Scope, spanOf } from './scope';
import { execute, hoist } from './statements';
import { nameOf, namesIn } from './syntax';
import { type Dict, type Getter, opaque, type Value } from './values';

/** Reads a file's statements in order. What it imports is read when it is first used. */
export function readModule(machine: Machine, module: Module, statements: readonly Node[], exports: Dict): void {
  const scope: Scope = { module, variables: new Map(), frame: { born: machine.now(), returns: [] } };
  machine.declare(scope, 'module', module.record);
  machine.declare(scope, 'exports', exports);
  hoist(machine, statements, scope);
  for (const statement of statements) link(machine, statement, scope, exports);
  for (const statement of statements) {
    machine.bounded(spanOf(statement, scope), () => {
      if (statement.type === 'ExportAllDeclaration') {
        const other = machine.load(statement.source.value, scope, spanOf(statement, scope));
        if (other.kind !== 'dict') exports.inherits = other;
        else {
          for (const [key, member] of other.members) {
            if (key !== 'default' && !exports.members.has(key)) exports.members.set(key, member);
          }
        }
      } else if (statement.type !== 'ExportDefaultDeclaration') execute(machine, statement, scope);
      else if (statement.declaration.type.endsWith('Declaration')) execute(machine, statement.declaration, scope);
      else machine.declare(scope, 'default', machine.evaluate(statement.declaration, scope));
    });
  }
  const data =
    module.file.endsWith('.json') && statements[0]?.type === 'ExpressionStatement' && statements[0].expression;
  if (!data) return;
  machine.bounded(spanOf(data, scope), () => {
    const value = machine.evaluate(data, scope);
    module.record.members.set('exports', value).set('default', value);
  });
}

function link(machine: Machine, node: Node, scope: Scope, exports: Dict): void {
  const lazy = (get: () => Value): Getter => ({ kind: 'getter', get });
  const local = (name: string, at: Node): Getter =>
    lazy(() => machine.evaluate({ type: 'Identifier', name, start: at.start, end: at.end }, scope));

  function imported(specifier: string, name: string | undefined, span: Span): Getter {
    let isOpen = false;
    return lazy(() => {
      if (isOpen) return opaque(span, 'This is imported in a circle.');
      isOpen = true;
      try {
        const whole = machine.load(specifier, scope, span);
        const isWhole =
          name === undefined ||
          (name === 'default' && whole.kind !== 'opaque' && !(whole.kind === 'dict' && whole.members.has(name)));
        return isWhole ? whole : machine.member(whole, name, span);
      } finally {
        isOpen = false;
      }
    });
  }

  if (node.type === 'ImportDeclaration') {
    for (const each of node.specifiers) {
      const name =
        each.type === 'ImportSpecifier'
          ? nameOf(each.imported)
          : each.type === 'ImportDefaultSpecifier'
            ? 'default'
            : undefined;
      machine.declare(scope, each.local.name, imported(node.source.value, name, spanOf(each, scope)));
    }
  } else if (node.type === 'ExportDefaultDeclaration') {
    const name =
      'id' in node.declaration && node.declaration.type.endsWith('Declaration')
        ? nameOf(node.declaration.id)
        : undefined;
    exports.members.set('default', local(name ?? 'default', node));
  } else if (node.type === 'ExportNamedDeclaration' && node.exportKind !== 'type') {
    const { declaration, source } = node;
    const names =
      declaration?.type === 'VariableDeclaration' ? declaration.declarations.flatMap(({ id }) => namesIn(id)) : [];
    if (declaration && 'id' in declaration) names.push(nameOf(declaration.id) ?? '');
    for (const name of names) exports.members.set(name, local(name, node));
    for (const each of node.specifiers) {
      const name = 'local' in each ? nameOf(each.local) : undefined;
      exports.members.set(
        nameOf(each.exported) ?? '',
        source ? imported(source.value, name, spanOf(each, scope)) : local(name ?? '', each),
      );
    }
  }
}
