import { createScanner, getNodePath, type Node } from 'jsonc-parser';
import { valueAt } from '../../document/json';
import { nodeAt, rangeOf } from '../../document/locate';
import { JSON_NOTATION } from '../../document/notation';
import { type BrokenDocument, parseWithTree, type Range, repeatedKey } from '../../document/parse';
import { rewrite } from '../../document/rewrite';
import { endOf } from '../../document/splice';
import type { Span } from '../../document/written';
import { joinParts, leftOut, type Parsed, parseAt, TextFault } from './source';
import { parseStrictJson, writtenOf } from './strict-json';

/** The text was JSON up to its very end, so no other syntax need be tried. */
export class CutOff extends TextFault {
  constructor(offset: number) {
    super('The text ends here, before its brackets are closed. It may have been cut off.', offset);
  }
}

/** JSON with comments or trailing commas, or several values one after another. */
export function parseLooseJson(text: string): Parsed {
  try {
    const starts = valueStarts(text);
    if (starts.length < 2) return parseValue(text);
    return joinParts(
      starts.map((start, index) => parsePart(text, start, starts[index + 1])),
      'JSON Lines',
    );
  } catch (error) {
    const parts: Parsed[] = [];
    const faults: TextFault[] = [];
    const lines = lineStarts(text);
    for (const [index, start] of lines.entries()) {
      try {
        parts.push(parsePart(text, start, lines[index + 1]));
      } catch (fault) {
        if (!(fault instanceof TextFault)) throw fault;
        faults.push(fault);
      }
    }
    if (parts.length === 0) throw error;
    return joinParts(parts, 'JSON Lines', faults.map(leftOut));
  }
}

function parsePart(text: string, start: number, end?: number): Parsed {
  const part = text.slice(start, end).trimEnd();
  return parseAt(start, () => parseStrictJson(part) ?? parseValue(part.replace(/,$/, '')));
}

/** Where the lines start, if each opens an object of its own. One broken line then leaves the others readable. */
function lineStarts(text: string): number[] {
  if (/^(?!\{ *"|[ \t]*$)/m.test(text) || /[[:]\s*\n\{/.test(text)) return [];
  return Array.from(text.matchAll(/^\{/gm), ({ index }) => index);
}

function parseValue(text: string): Parsed {
  const repeats: Node[] = [];
  const document = parseWithTree(text, { lenient: true, onRepeat: (key) => repeats.push(key) });
  if (document.fault) throw faultOf(document);
  const { value, tree } = document;
  return {
    value,
    syntax: 'JSON with comments',
    spanOf: (path) => spanOf(rangeOf(tree, path)),
    unread: repeats.map((key) => ({
      ...spanOf(key),
      path: getNodePath(key),
      reason: repeatedKey(key.value as string),
    })),
    edit(path, changed) {
      const node = nodeAt(tree, path);
      return node ? rewrite(text, writtenOf(node, valueAt(value, path)), changed, JSON_NOTATION) : [];
    },
  };
}

const spanOf = (range: Range): Span => ({ start: range.offset, end: endOf(range) });

function faultOf({ text, fault }: BrokenDocument): TextFault {
  const end = text.trimEnd().length;
  const isCutOff = fault.offset + fault.length >= end && bracketsOf(text).unclosed > 0;
  if (isCutOff) return new CutOff(end);
  const [number] = /^-?(NaN|Infinity)\b/.exec(text.slice(fault.offset, fault.offset + 10)) ?? [];
  return new TextFault(number ? `JSON has no number ${number}.` : fault.message, fault.offset);
}

function valueStarts(text: string): number[] {
  // Whatever precedes the first bracket belongs to the first value, and must not pass unread.
  return bracketsOf(text).outermost.map((offset, index) => (index === 0 ? 0 : offset));
}

function bracketsOf(text: string): { outermost: number[]; unclosed: number } {
  const scanner = createScanner(text, true);
  const outermost: number[] = [];
  let unclosed = 0;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const first = text[scanner.getTokenOffset()];
    if (first === '}' || first === ']') unclosed--;
    else if ((first === '{' || first === '[') && unclosed++ === 0) outermost.push(scanner.getTokenOffset());
  }
  return { outermost, unclosed };
}
