import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { INPUT_LIMITS } from '../input-limits';
import { type Json, numberOf } from './json';
import { skimJson } from './skim';
import { noteSpelling } from './spelling';

export interface Range {
  readonly offset: number;
  readonly length: number;
}

export interface SyntaxFault extends Range {
  readonly message: string;
}

export interface ParsedDocument {
  readonly text: string;
  readonly tree: Node;
  readonly value: Json;
  readonly fault?: undefined;
}

export interface BrokenDocument {
  readonly text: string;
  readonly tree?: undefined;
  readonly value?: undefined;
  /** The first fault only: the later ones are nearly always its echoes. */
  readonly fault: SyntaxFault;
}

export type JsonDocument = ParsedDocument | BrokenDocument;

const FAULT_MESSAGES: Record<ReturnType<typeof printParseErrorCode>, string> = {
  InvalidSymbol: 'This is not JSON. Keys and text go in double quotes.',
  InvalidNumberFormat: 'This is not a JSON number.',
  PropertyNameExpected: 'Expected a key in double quotes. JSON allows no comma after the last member.',
  ValueExpected: 'Expected a value.',
  ColonExpected: 'Expected a colon after the key.',
  CommaExpected: 'Expected a comma before this.',
  CloseBraceExpected: 'Expected a closing }.',
  CloseBracketExpected: 'Expected a closing ].',
  EndOfFileExpected: 'Expected the text to end here.',
  InvalidCommentToken: 'JSON has no comments.',
  UnexpectedEndOfComment: 'This comment is never closed.',
  UnexpectedEndOfString: 'This text has no closing quote on its line.',
  UnexpectedEndOfNumber: 'This number is unfinished.',
  InvalidUnicode: 'A \\u escape needs four hexadecimal digits.',
  InvalidEscapeCharacter: 'This escape does not exist. Write \\\\ for a backslash.',
  InvalidCharacter: 'A control character in text must be escaped, such as \\n or \\t.',
  '<unknown ParseErrorCode>': 'This is not JSON.',
};

export const TOO_DEEP = `This is nested more than ${INPUT_LIMITS.depth} levels deep, which is the limit.`;

class Refusal extends Error {
  constructor(
    message: string,
    readonly range: Range,
  ) {
    super(message);
  }
}

interface ParseOptions {
  /** Allows comments and trailing commas. */
  readonly lenient?: boolean;
  /** Is given each key that its object already has, which is otherwise a fault. */
  readonly onRepeat?: (key: Node) => void;
}

export const repeatedKey = (key: string): string => `The key ${JSON.stringify(key)} appears twice.`;

/** Editors find the first of two equal keys while parsers keep the last, so neither can be trusted. */
function refuseRepeat(key: Node): never {
  throw new Refusal(repeatedKey(key.value as string), key);
}

const TREES_KEPT = 8;

/** Most documents are only ever read, and a tree costs several times the value, in time and in memory. */
class LazyDocument implements ParsedDocument {
  /** Only these keep their tree, or an edit to every tool would leave one for each in the undo history. */
  static readonly #latest: LazyDocument[] = [];
  #tree?: Node;

  constructor(
    readonly text: string,
    readonly value: Json,
  ) {}

  get tree(): Node {
    if (this.#tree) return this.#tree;
    const latest = LazyDocument.#latest;
    const oldest = latest.push(this) > TREES_KEPT && latest.shift();
    if (oldest) oldest.#tree = undefined;
    return (this.#tree = parseTree(this.text) as Node);
  }
}

/** For a text whose value is known already. */
export const documentWith = (text: string, value: Json): ParsedDocument => new LazyDocument(text, value);

/** Never throws. */
export function parseDocument(text: string): JsonDocument {
  const skimmed = skimJson(text);
  return skimmed ? documentWith(text, skimmed.value) : parseWithTree(text);
}

/** The slow way, which can allow more than JSON does, and can say what is wrong. Never throws. */
export function parseWithTree(
  text: string,
  { lenient = false, onRepeat = refuseRepeat }: ParseOptions = {},
): JsonDocument {
  const broken = (message: string, { offset, length }: Range): BrokenDocument => ({
    text,
    fault: { message, offset, length },
  });
  try {
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { disallowComments: !lenient, allowTrailingComma: lenient });
    const [error] = errors;
    if (error) return broken(FAULT_MESSAGES[printParseErrorCode(error.error)], error);
    if (!tree) return broken(FAULT_MESSAGES.ValueExpected, { offset: 0, length: 0 });
    return { text, tree, value: toValue(tree, text, 1, onRepeat) };
  } catch (error) {
    if (error instanceof Refusal) return broken(error.message, error.range);
    // The parser is recursive, so absurd nesting overflows the stack before the depth can be counted.
    return broken(TOO_DEEP, { offset: 0, length: 1 });
  }
}

/** `JSON.parse`, except that big integers stay exact and a repeated key is a fault. */
export function parseJson(text: string): Json {
  const { value, fault } = parseDocument(text);
  if (fault) throw new SyntaxError(fault.message);
  return value;
}

function toValue(node: Node, text: string, depth: number, onRepeat: (key: Node) => void): Json {
  if (node.type === 'number') return numberOf(text.slice(node.offset, node.offset + node.length));
  if (!node.children) return node.value as Json;
  if (depth > INPUT_LIMITS.depth) throw new Refusal(TOO_DEEP, { offset: node.offset, length: 1 });

  const read = (container: object, key: string | number, child: Node): Json => {
    if (child.type === 'number') {
      const written = text.slice(child.offset, child.offset + child.length);
      if (written !== String(child.value)) (noteSpelling(container).numbers ??= new Map()).set(key, written);
    }
    return toValue(child, text, depth + 1, onRepeat);
  };

  if (node.type === 'array') {
    const items: Json[] = [];
    for (const child of node.children) items.push(read(items, items.length, child));
    return items;
  }

  const object: Record<string, Json> = {};
  let hasNumericKey = false;
  for (const member of node.children) {
    const [keyNode, valueNode] = member.children as [Node, Node];
    const key = keyNode.value as string;
    if (Object.hasOwn(object, key)) onRepeat(keyNode);
    const value = read(object, key, valueNode);
    if (key === '__proto__') Object.defineProperty(object, key, { value, enumerable: true, configurable: true });
    else object[key] = value;
    hasNumericKey ||= key.charCodeAt(0) <= 0x39 && /^\d/.test(key);
  }
  if (hasNumericKey) noteSpelling(object).keyOrder = node.children.map(keyOf);
  return object;
}

/** The key of an object member's node. */
export function keyOf(member: Node): string {
  return member.children?.[0]?.value as string;
}
