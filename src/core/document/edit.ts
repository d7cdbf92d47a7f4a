import type { Node } from 'jsonc-parser';
import { Claims } from './claims';
import { existingPart, type Path, toPointer } from './json';
import { type Layout, layoutOf, lineStart } from './layout';
import { childNode, nodeAt } from './locate';
import type { Content, Operation } from './operations';
import { keyOf, type ParsedDocument, parseDocument } from './parse';
import { printJson } from './print';
import { retype } from './retype';
import { endOf, fill, replace, type Splice, spliced } from './splice';

export class EditError extends Error {}

/**
 * Applies operations in order, changing only the text of the places they name.
 * Throws an `EditError` if any of them cannot be applied, so a batch lands whole or not at all.
 */
export function applyOperations(document: ParsedDocument, operations: readonly Operation[]): ParsedDocument {
  const typed = typedString(operations);
  const retyped = typed && retype(document, typed.path, typed.text);
  if (retyped) return retyped;

  let current = document;
  let waiting = operations;
  while (waiting.length > 0) {
    const { ready, later } = nextRound(current, waiting);
    current = withSplices(
      current,
      ready.flatMap((operation) => splicesFor(current, operation)),
    );
    waiting = later;
  }
  return current;
}

function typedString([only, ...others]: readonly Operation[]): { path: Path; text: string } | undefined {
  if (others.length > 0 || only?.op !== 'set' || !('value' in only)) return undefined;
  return typeof only.value === 'string' ? { path: only.path, text: only.value } : undefined;
}

/**
 * Operations in separate containers cannot disturb each other, so they share one parse. Parsing after each would
 * take a minute for a few thousand fixes to one large schema.
 */
function nextRound(
  { value }: ParsedDocument,
  operations: readonly Operation[],
): Record<'ready' | 'later', Operation[]> {
  const claims = new Claims();
  const ready: Operation[] = [];
  const later: Operation[] = [];
  for (const operation of operations) {
    const container = existingPart(value, operation.path.slice(0, -1));
    (claims.overlaps(container) ? later : ready).push(operation);
    claims.add(container);
  }
  return { ready, later };
}

function withSplices(document: ParsedDocument, splices: readonly Splice[]): ParsedDocument {
  const text = spliced(document.text, splices);
  if (text === document.text) return document;
  const next = parseDocument(text);
  if (next.fault) throw new EditError(next.fault.message);
  return next;
}

function splicesFor(document: ParsedDocument, operation: Operation): Splice | Splice[] {
  const { text, tree } = document;
  const { path } = operation;
  const node = nodeAt(tree, path);
  const refuse = (reason: string): never => {
    throw new EditError(`Cannot ${operation.op} ${toPointer(path)}: ${reason}.`);
  };

  if (operation.op === 'set') {
    if (!node) return addMember(document, operation) ?? refuse('its parent is not an object');
    const { style } = layoutOf(document, node.children?.length ? node : (containerOf(node) ?? node));
    return replace(node, render(operation, { ...style, newline: lineStart(text, node) }));
  }

  if (operation.op === 'insert') {
    const list = nodeAt(tree, path.slice(0, -1));
    if (list?.type !== 'array') return refuse('its parent is not an array');
    const isScalar = 'text' in operation || typeof operation.value !== 'object' || operation.value === null;
    const layout = layoutOf(document, list, { inlineWhenEmpty: isScalar });
    return addSlot(list, Number(path.at(-1)), render(operation, layout.style), layout);
  }

  const container = node && containerOf(node);
  if (!node || !container) return operation.op === 'remove' ? [] : refuse('it does not exist');
  const slots = container.children ?? [];
  const slot = container.type === 'object' ? (node.parent as Node) : node;

  switch (operation.op) {
    case 'remove':
      return removeSlot(container, slots.indexOf(slot));
    case 'move':
      return moveSlot(text, slots, slots.indexOf(slot), operation.to);
    case 'rename': {
      const key = container.type === 'object' ? slot.children?.[0] : undefined;
      if (!key) return refuse('it is not an object member');
      return key.value === operation.to ? [] : replace(key, JSON.stringify(operation.to));
    }
  }
}

function addMember(document: ParsedDocument, operation: Extract<Operation, { op: 'set' }>): Splice | undefined {
  let parent = document.tree;
  let missing: Path = operation.path;
  for (let child = childNode(parent, missing[0] ?? ''); child; child = childNode(parent, missing[0] ?? '')) {
    parent = child;
    missing = missing.slice(1);
  }
  if (parent.type !== 'object') return undefined;

  const [key, ...below] = missing.map(String);
  let content: Content = operation;
  if (below.length > 0) {
    const leaf = 'text' in operation ? operation.text : printJson(operation.value);
    const nested = parseDocument(below.reduceRight((inner, name) => `{${JSON.stringify(name)}:${inner}}`, leaf));
    if (nested.fault) return undefined;
    content = { value: nested.value };
  }

  const members = parent.children ?? [];
  const after = below.length === 0 ? operation.after : undefined;
  const index = after ? members.findLastIndex((member) => after.includes(keyOf(member))) + 1 : members.length;
  const layout = layoutOf(document, parent);
  const member = `${JSON.stringify(key)}:${layout.style.spaced ? ' ' : ''}${render(content, layout.style)}`;
  return addSlot(parent, index, member, layout);
}

/** A slot is an array's item or an object's member, key included. */
function addSlot(container: Node, index: number, slot: string, layout: Layout): Splice {
  const slots = container.children ?? [];
  const last = slots.at(-1);
  if (!last) return fill(container, layout.open + slot + layout.close);
  const next = slots[index];
  return next
    ? { start: next.offset, end: next.offset, content: slot + layout.separator }
    : { start: endOf(last), end: endOf(last), content: layout.separator + slot };
}

function removeSlot(container: Node, index: number): Splice {
  const [previous, slot, next] = [index - 1, index, index + 1].map((at) => container.children?.[at]);
  if (slot && next) return { start: slot.offset, end: next.offset, content: '' };
  if (slot && previous) return { start: endOf(previous), end: endOf(slot), content: '' };
  return fill(container, '');
}

/** The slots trade places; the commas and white space between them stay where they are. */
function moveSlot(text: string, slots: readonly Node[], from: number, to: number): Splice[] {
  const contents = slots.map((slot) => text.slice(slot.offset, endOf(slot)));
  contents.splice(Math.max(0, to), 0, ...contents.splice(from, 1));
  return slots.map((slot, index) => replace(slot, contents[index] ?? ''));
}

function render(content: Content, style: Layout['style']): string {
  if (!('text' in content)) return printJson(content.value, style);
  // Checked alone, or `1, "other": 2` would pass as part of its parent.
  const { fault } = parseDocument(content.text);
  if (fault) throw new EditError(fault.message);
  return content.text.trim();
}

function containerOf(node: Node): Node | undefined {
  return node.parent?.type === 'property' ? node.parent.parent : node.parent;
}
