import { parseExpression } from '@babel/parser';
import type { Node, ObjectExpression } from '@babel/types';
import type { Span } from '../../document/written';
import type { Doubt } from '../traced';
import { childrenOf, parseFile } from './syntax';

/** A smaller file's tree is not worth a second parse. */
const LARGE_FILE = 1_000_000;
const SHORTEST_FOLD = 200;
const LONGEST_FOLD = 100_000;
const DEEPEST_FOLD = 64;
/** All that plain data is made of. The groups are an opening and a closing bracket. */
const DATA_TOKEN =
  /[\s,:]+|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|[\w$]{1,200}:|-?\d[\d.]*|true|false|null|([[{])|([\]}])/y;

/**
 * As `parseFile`, in far less memory for a large list of plain data, whose tree is twenty times the size of its text.
 * The list's objects are blanked out, and each is parsed when it is read.
 */
export function parseFolded(file: string, text: string): readonly Node[] | Doubt {
  const folds = text.length < LARGE_FILE ? [] : plainObjectsIn(text);
  if (folds.length > 0) {
    const outline = parseFile(file, blanked(text, folds));
    if (!('reason' in outline) && placeFolds(outline, folds, text)) return outline;
  }
  return parseFile(file, text);
}

/** An object of plain data. It lets go of its members once they are read, unless they are asked for again. */
class FoldedObject implements ObjectExpression {
  readonly type = 'ObjectExpression';
  #text: string;
  #parsed?: ObjectExpression;
  #wasRead = false;

  constructor(
    readonly start: number,
    readonly end: number,
    text: string,
    parsed?: ObjectExpression,
  ) {
    this.#text = text;
    this.#parsed = parsed;
  }

  get properties(): ObjectExpression['properties'] {
    const parsed = this.#parsed ?? parseObject(this.#text, this);
    this.#parsed = this.#wasRead ? parsed : undefined;
    this.#wasRead = true;
    return parsed.properties.map((property) =>
      property.type === 'ObjectProperty' ? { ...property, value: folded(property.value, this.#text) } : property,
    );
  }
}

function folded<T extends Node>(node: T, text: string): T | FoldedObject {
  if (node.type === 'ObjectExpression') return new FoldedObject(node.start ?? 0, node.end ?? 0, text, node);
  if (node.type !== 'ArrayExpression') return { ...node, loc: null, extra: undefined };
  return { ...node, loc: null, elements: node.elements.map((each) => each && folded(each, text)) };
}

function parseObject(text: string, { start, end }: Span): ObjectExpression {
  const options = { sourceType: 'module', startIndex: start, attachComment: false } as const;
  return parseExpression(text.slice(start, end), options) as ObjectExpression;
}

/** What looks like an item of a list, and parses as plain data. It may yet prove to be in a comment or a string. */
function plainObjectsIn(text: string): Span[] {
  const found: Span[] = [];
  const opening = /[[,]\s*\{/g;
  while (opening.test(text)) {
    const start = opening.lastIndex - 1;
    const span = { start, end: start + dataLength(text.slice(start, start + LONGEST_FOLD)) };
    if (span.end - start >= SHORTEST_FOLD && isObject(text, span)) found.push(span);
    opening.lastIndex = span.end;
  }
  return found;
}

/** Up to the bracket that closes the first, or to the first thing that is not data. */
function dataLength(code: string): number {
  let [length, depth] = [0, 0];
  DATA_TOKEN.lastIndex = 0;
  do {
    const token = DATA_TOKEN.exec(code);
    if (!token) break;
    length = DATA_TOKEN.lastIndex;
    if (token[1]) depth++;
    if (token[2]) depth--;
  } while (depth > 0 && depth <= DEEPEST_FOLD);
  return length;
}

function isObject(text: string, span: Span): boolean {
  try {
    return parseObject(text, span).type === 'ObjectExpression';
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

function blanked(text: string, folds: readonly Span[]): string {
  const parts = folds.map(
    ({ start, end }, index) => `${text.slice(folds[index - 1]?.end ?? 0, start)}{${' '.repeat(end - start - 2)}}`,
  );
  return parts.join('') + text.slice(folds.at(-1)?.end);
}

/** False unless the parser saw an item of a list wherever an object was blanked out. */
function placeFolds(outline: readonly Node[], folds: readonly Span[], text: string): boolean {
  const ends = new Map(folds.map(({ start, end }) => [start, end]));
  const waiting = [...outline];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    for (const child of childrenOf(node)) waiting.push(child);
    const items = node.type === 'ArrayExpression' ? node.elements : 'arguments' in node ? node.arguments : [];
    for (const [index, item] of items.entries()) {
      const [start, end] = [item?.start ?? 0, item?.end ?? 0];
      if (item?.type !== 'ObjectExpression' || ends.get(start) !== end) continue;
      items[index] = new FoldedObject(start, end, text);
      ends.delete(start);
    }
  }
  return ends.size === 0;
}
