import { type Node, parseTree } from 'jsonc-parser';
import { type Json, type Path, valueAt } from '../../document/json';
import { JSON_NOTATION } from '../../document/notation';
import { keyOf } from '../../document/parse';
import { rewrite } from '../../document/rewrite';
import { skimJson } from '../../document/skim';
import { endOf, type Splice } from '../../document/splice';
import type { Written } from '../../document/written';
import type { Parsed } from './source';

export function parseStrictJson(text: string): Parsed | undefined {
  const skimmed = skimJson(text);
  if (!skimmed) return undefined;
  const { value, spanOf, stretchOf } = skimmed;

  // A tree costs several times the rest of reading, so one is built only for the stretch that is edited.
  function edit(path: Path, changed: Json): Splice[] {
    const { start, end } = stretchOf(path);
    const tree = parseTree(text.slice(start, end));
    return tree ? rewrite(text, writtenOf(tree, valueAt(value, path), start), changed, JSON_NOTATION) : [];
  }
  return { value, syntax: 'JSON', spanOf, unread: [], edit };
}

export function writtenOf(node: Node, value: Json = null, shift = 0): Written {
  const slots = node.children?.map((child, index) => {
    const [keyNode, valueNode = child] = child.type === 'property' ? (child.children ?? []) : [];
    const key = keyNode && keyOf(child);
    const written = writtenOf(valueNode, valueAt(value, [key ?? index]), shift);
    return { key, start: shift + child.offset, keyEnd: keyNode && shift + endOf(keyNode), written };
  });
  return { value, start: shift + node.offset, end: shift + endOf(node), slots };
}
