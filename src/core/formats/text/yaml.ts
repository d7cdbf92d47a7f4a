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
  stringify,
  type YAMLError,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { isArray, isObject } from '../../document/json';
import { JSON_NOTATION, type Notation } from '../../document/notation';
import { repeatedKey } from '../../document/parse';
import { printCompact } from '../../document/print';
import { skipTrivia } from '../../document/rewrite';
import { endOfSlot, type Span } from '../../document/written';
import { INPUT_LIMITS } from '../../input-limits';
import {
  arrayItem,
  checkDensity,
  fromItems,
  type Item,
  type Member,
  memberCopier,
  numberItem,
  objectItem,
  scalarItem,
  tooDeep,
} from './items';
import { joinParts, type Parsed, TextFault, type Unreadable } from './source';
import { cutAtComma, cutAtComment } from './yaml-cuts';

const NO_BREAK_SPACE = 'This line has a no-break space, as text copied from a web page does. YAML needs plain spaces.';

/** Text that means the same without quotes, in brackets too, and to a reader of YAML 1.1. */
const PLAIN = /^(?!(true|false|null|yes|no|on|off|y|n)$)[a-z_$]([\w$./() -]*[\w$./)])?$/i;

const spell: Notation['scalar'] = (value, quote) => {
  if (typeof value === 'string' && !quote && PLAIN.test(value)) return value;
  if (typeof value === 'string' && quote === "'" && !/\p{C}/u.test(value)) return `'${value.replaceAll("'", "''")}'`;
  return JSON_NOTATION.scalar(value, quote);
};

const YAML_NOTATION: Notation = {
  key: spell,
  scalar: spell,
  block: (value, blockQuote) =>
    stringify(value, {
      blockQuote,
      lineWidth: 0,
      aliasDuplicateObjects: false,
      doubleQuotedAsJSON: true,
      compat: 'yaml-1.1',
    }),
};

/** How many items of a long list are parsed before they are read and their tokens let go. */
const BATCH = 50;

export function parseYaml(given: string): Parsed {
  const text = given.replace(/\r(?!\n)/g, '\n');
  checkDensity(text, 'YAML');
  const readEarly = new Map<number, Member[]>();
  const items = Array.from(compose(tokensOf(text, readEarly)), (document) => readDocument(document, text, readEarly));
  const roots = items.filter((item) => item.value !== null);
  if (roots.length === 0) throw new TextFault('There is nothing here but comments or empty documents.', 0);
  return joinParts(fromItems(roots, given, 'YAML', YAML_NOTATION), 'YAML');
}

function compose(tokens: Iterable<CST.Token>): Generator<Document.Parsed> {
  // The library's own check for repeated keys compares all pairs.
  return new Composer({ uniqueKeys: false, schema: 'core' }).compose(tokens);
}

/**
 * Feeds the parser step by step, to stop as soon as the text is nested too deeply. Tokens take most of the memory, so
 * the finished items of an outer list go to `readEarly`, under its offset, unless anchors or directives tie them to the rest.
 */
function* tokensOf(text: string, readEarly: Map<number, Member[]>): Generator<CST.Token> {
  const parser = new Parser();
  let standsAlone = true;
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // Besides the open collections, the stack holds the document and the scalar being read.
    if (parser.stack.length > INPUT_LIMITS.depth + 2) throw tooDeep(parser.offset);
    standsAlone &&= !/^[&%]\S+( [\d.]+| !.*)?$/.test(lexeme);
    const list = standsAlone && lexeme === '-' && parser.stack.find((token) => token.type === 'block-seq');
    if (!list || list.items.length <= BATCH) continue;
    const items = list.items.splice(0, BATCH);
    const members = readEarly.get(list.offset) ?? [];
    const offset = items[0]?.start[0]?.offset ?? list.offset;
    for (const document of compose([{ type: 'document', offset, start: [], value: { ...list, offset, items } }])) {
      members.push(...(readDocument(document, text, new Map()).slots ?? []));
    }
    readEarly.set(list.offset, members);
  }
  yield* parser.end();
}

function readDocument(
  { errors, warnings, contents }: Document.Parsed,
  text: string,
  readEarly: ReadonlyMap<number, Member[]>,
): Item {
  // A warning is an unknown tag or the like, whose meaning would be lost.
  const fault = errors[0] ?? warnings[0];
  if (fault) throw explain(fault, text);

  const anchors = new Map<string, Item>();
  const copyMembers = memberCopier();

  function read(node: ParsedNode | null, nearby: number): Item {
    if (!node) return scalarItem(null, { start: nearby, end: nearby });
    if (isAlias(node)) {
      const anchored = anchors.get(node.source);
      if (anchored) return anchored;
      throw new TextFault(`The alias *${node.source} has no finished anchor before it.`, node.range[0]);
    }
    if (node.anchor) anchors.delete(node.anchor);
    const item = isScalar(node) ? readScalar(node, spanOf(node)) : isMap(node) ? readMap(node) : readList(node);
    if (node.anchor) anchors.set(node.anchor, item);
    return item;
  }

  /** Without the line break that ends a block of text. */
  function spanOf({ range: [start, end] }: ParsedNode): Span {
    return { start, end: start + text.slice(start, end).trimEnd().length };
  }

  function readList(list: YAMLSeq.Parsed): Item {
    const [start] = list.range;
    const slots = readEarly.get(start) ?? [];
    for (const node of list.items) {
      const written = read(node, start);
      const last = slots.at(-1);
      const dash = list.flow ? node.range[0] : skipTrivia(text, last ? endOfSlot(last) : start);
      const slot = { start: dash, end: isAlias(node) ? node.range[1] : written.end, written };
      slots.push(withCut(slot, node));
    }
    const last = slots.at(-1);
    return arrayItem(slots, { start, end: last && !list.flow ? endOfSlot(last) : list.range[1], isBlock: !list.flow });
  }

  function readMap(map: YAMLMap.Parsed): Item {
    const members = new Map<string, Member>();
    const ownKeys = new Set<string>();
    const unread: Unreadable[] = [];
    let spreads: Item[] | undefined;
    let previous: Member | undefined;
    let end = map.range[1];
    for (const { key: keyNode, value } of map.items) {
      const { slots, value: keyValue, digits } = read(keyNode, map.range[0]);
      const [start, keyEnd] = keyNode.range;
      if (slots) throw new TextFault('A key must be text. Put this one in quotes.', start);
      const key = digits ?? (typeof keyValue === 'string' ? keyValue : printCompact(keyValue));
      // As indentation it is no error, but flattens the document into odd keys.
      if (key.startsWith('\u00A0')) throw new TextFault(NO_BREAK_SPACE, start);
      const written = read(value, keyEnd);
      const member = withCut(
        { key, start, keyEnd, end: isAlias(value) ? value.range?.[1] : written.end, written },
        value,
      );
      if (!map.flow) end = endOfSlot(member);
      const cut = map.flow && previous && isPlain(keyNode) && cutAtComma(text, previous, member, !value);
      if (cut) {
        if (unread.at(-1)?.start !== cut.start) unread.push(cut);
      } else if (key === '<<' && isPlain(keyNode)) {
        (spreads ??= []).push(written);
        for (const each of merged(written)) if (!members.has(each.key ?? '')) members.set(each.key ?? '', each);
      } else {
        if (ownKeys.has(key)) unread.push({ start, end: keyEnd, path: [key], reason: repeatedKey(key) });
        ownKeys.add(key);
        members.set(key, member);
        previous = isPlain(value) ? member : undefined;
      }
    }
    return objectItem(members, { start: map.range[0], end, isBlock: !map.flow, spreads, unread: unread[0] && unread });
  }

  function withCut(member: Member, node: ParsedNode | null): Member {
    const cut = isPlain(node) && cutAtComment(text, member);
    if (cut) Object.assign(member.written, { unread: [cut] });
    return member;
  }

  function merged(item: Item): Member[] {
    const maps = isArray(item.value) ? copyMembers(item).map(({ written }) => written) : [item];
    if (!maps.every(({ value }) => isObject(value))) {
      throw new TextFault('Only maps can be merged with <<.', item.start);
    }
    return maps.flatMap(copyMembers);
  }

  return read(contents, 0);
}

const isPlain = (node: unknown): boolean => isScalar(node) && node.type === 'PLAIN';

/** The usual causes cannot be seen, and the parser's own words do not name them. */
function explain({ message, pos: [offset] }: YAMLError, text: string): TextFault {
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1);
  if (/^ *\t/.test(line)) return new TextFault('This line is indented with a tab. YAML needs spaces.', offset);
  return new TextFault(
    line.includes('\u00A0') ? NO_BREAK_SPACE : `This is not JSON, nor valid YAML: ${message}.`,
    offset,
  );
}

function readScalar({ value, source }: Scalar.Parsed, span: Span): Item {
  if (typeof value === 'number') return numberItem(value, source, span);
  return scalarItem(value === null || typeof value === 'boolean' ? value : source, span);
}
