import type { Node } from 'jsonc-parser';
import type { Path } from './json';
import { keyOf, type Range } from './parse';

export interface Position {
  readonly line: number;
  readonly column: number;
}

export function childNode(node: Node, key: string | number): Node | undefined {
  if (node.type === 'array') return node.children?.[Number(key)];
  if (node.type !== 'object') return undefined;
  const name = String(key);
  return node.children?.find((member) => keyOf(member) === name)?.children?.[1];
}

export function nodeAt(tree: Node, path: Path): Node | undefined {
  return path.reduce<Node | undefined>((node, key) => node && childNode(node, key), tree);
}

/**
 * What to underline for a path: a scalar with its key, or only the key of a container, so that a marker never
 * covers a screenful. A path that does not exist falls back to its nearest ancestor.
 */
export function rangeOf(tree: Node, path: Path): Range {
  let node = tree;
  for (const key of path) {
    const child = childNode(node, key);
    if (!child) break;
    node = child;
  }
  const member = node.parent?.type === 'property' ? node.parent : undefined;
  if (!node.children) return member ?? node;
  return member?.children?.[0] ?? { offset: node.offset, length: 1 };
}

/** Indexes a text's lines once and returns a lookup from offset to one-based line and column. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return (offset) => {
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}

/** The same for a text as it was saved, whose byte-order mark takes an offset and no column. */
export function positionsInFile(text: string): (offset: number) => Position {
  const mark = text.startsWith('\uFEFF') ? 1 : 0;
  const positionAt = positionsIn(text.slice(mark));
  return (offset) => positionAt(Math.max(0, Math.min(offset, text.length) - mark));
}
