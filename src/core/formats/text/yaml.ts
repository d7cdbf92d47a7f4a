import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isScalar,
  Lexer,
  type ParsedNode,
  Parser,
  type Scalar,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { isObject } from '../../document/json';
import { printCompact } from '../../document/print';
import { INPUT_LIMITS } from '../../input-limits';
import {
  arrayItem,
  checkDensity,
  duplicateKey,
  fromItem,
  type Item,
  memberCopier,
  numberItem,
  objectItem,
  scalarItem,
  tooDeep,
} from './items';
import { joinParts, type Parsed, TextFault } from './source';

const NO_BREAK_SPACE = 'This line has a no-break space, as text copied from a web page does. YAML needs plain spaces.';

export function parseYaml(given: string): Parsed {
  const text = given.replace(/\r(?!\n)/g, '\n');
  checkDensity(text, 'YAML');
  // The library's own check for repeated keys compares all pairs.
  const documents = [...new Composer({ uniqueKeys: false, schema: 'core' }).compose(tokensOf(text))];
  const parts = documents.map((document) => readDocument(document, text)).filter((item) => item.value !== null);
  if (parts.length === 0) throw new TextFault('There is nothing here but comments or empty documents.', 0);
  return joinParts(
    parts.map((item) => fromItem(item, 'YAML')),
    'YAML',
  );
}

/** Feeds the parser step by step, to stop as soon as the text is nested too deeply. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // Besides the open collections, the stack holds the document and the scalar being read.
    if (parser.stack.length > INPUT_LIMITS.depth + 2) throw tooDeep(parser.offset);
  }
  yield* parser.end();
}

function readDocument({ errors, warnings, contents }: Document.Parsed, text: string): Item {
  // A warning is an unknown tag or the like, whose meaning would be lost.
  const fault = errors[0] ?? warnings[0];
  if (fault) throw explain(fault, text);

  const anchors = new Map<string, Item>();
  const copyMembers = memberCopier();

  function read(node: ParsedNode | null, nearby: number): Item {
    if (!node) return scalarItem(null, nearby);
    const [offset] = node.range;
    if (isAlias(node)) {
      const anchored = anchors.get(node.source);
      if (!anchored) throw new TextFault(`The alias *${node.source} has no finished anchor before it.`, offset);
      return { ...anchored, offset };
    }
    if (node.anchor) anchors.delete(node.anchor);
    let item: Item;
    if (isScalar(node)) item = readScalar(node);
    else if (isMap(node)) item = readMap(node);
    else {
      item = arrayItem(
        node.items.map((child) => read(child, offset)),
        offset,
      );
    }
    if (node.anchor) anchors.set(node.anchor, item);
    return item;
  }

  function readMap(map: YAMLMap.Parsed): Item {
    const members = new Map<string, Item>();
    const ownKeys = new Set<string>();
    for (const { key: keyNode, value } of map.items) {
      const { offset, members: keyMembers, value: keyValue, written } = read(keyNode, map.range[0]);
      if (keyMembers) throw new TextFault('A key must be text. Put this one in quotes.', offset);
      const key = written ?? (typeof keyValue === 'string' ? keyValue : printCompact(keyValue));
      // As indentation it is no error, but flattens the document into odd keys.
      if (key.startsWith('\u00A0')) throw new TextFault(NO_BREAK_SPACE, offset);
      const item = read(value, offset);
      if (key === '<<' && isScalar(keyNode) && keyNode.type === 'PLAIN') {
        for (const [name, member] of merged(item)) if (!members.has(name)) members.set(name, member);
        continue;
      }
      if (ownKeys.has(key)) throw duplicateKey(key, offset);
      ownKeys.add(key);
      members.set(key, { ...item, offset });
    }
    return objectItem(members, map.range[0]);
  }

  function merged(item: Item): [string, Item][] {
    const maps = Array.isArray(item.value) ? copyMembers(item).map(([, member]) => member) : [item];
    if (!maps.every(({ value }) => isObject(value))) {
      throw new TextFault('Only maps can be merged with <<.', item.offset);
    }
    return maps.flatMap(copyMembers);
  }

  return read(contents, 0);
}

/** The usual causes cannot be seen, and the parser's own words do not name them. */
function explain({ message, pos: [offset] }: YAMLError, text: string): TextFault {
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1);
  if (/^ *\t/.test(line)) return new TextFault('This line is indented with a tab. YAML needs spaces.', offset);
  return new TextFault(
    line.includes('\u00A0') ? NO_BREAK_SPACE : `This is not JSON, nor valid YAML: ${message}.`,
    offset,
  );
}

function readScalar({ value, source, range: [offset] }: Scalar.Parsed): Item {
  if (typeof value === 'number') return numberItem(value, source, offset);
  return scalarItem(value === null || typeof value === 'boolean' ? value : source, offset);
}
