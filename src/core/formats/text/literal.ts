import type {
  ArrayExpression,
  Identifier,
  Node,
  ObjectExpression,
  ObjectProperty,
  TemplateLiteral,
} from '@babel/types';
import { isArray, isObject } from '../../document/json';
import { repeatedKey } from '../../document/parse';
import type { Span } from '../../document/written';
import { arrayItem, type Item, type Member, memberCopier, numberItem, objectItem, scalarItem } from './items';
import { TextFault, type Unreadable } from './source';
import type { Survey } from './survey';

/** The constants of Gemini's SDKs, which its samples use. Each stands for its own name. */
const GEMINI_TYPE = /^(?:\w+\.)*\w*Type\.(OBJECT|ARRAY|STRING|NUMBER|INTEGER|BOOLEAN|NULL)$/;

const COMMON_ESCAPE = /[\\'"bfnrtvux0\r\n]/;
/** JavaScript drops the backslash before these on purpose. Python keeps it. */
const JAVASCRIPT_ESCAPE = /[/`$]/;

/** The reader throws a `TextFault` at the first thing that could only be known by running the code. */
export function literalReader(text: string, { bindingOf, mayBePython }: Survey): (node: Node) => Item {
  const items = new Map<Node, Item | TextFault>();
  const unfinished = new Set<Node>();
  const copyMembers = memberCopier();

  function read(node: Node): Item {
    const known = items.get(node);
    if (known instanceof TextFault) throw known;
    if (known) return known;
    if (unfinished.has(node)) throw new TextFault('This value is defined in terms of itself.', startOf(node));
    unfinished.add(node);
    try {
      const item = readNew(node);
      items.set(node, item);
      return item;
    } catch (error) {
      if (error instanceof TextFault) items.set(node, error);
      throw error;
    } finally {
      unfinished.delete(node);
    }
  }

  function readNew(node: Node): Item {
    const span = spanOf(node);
    switch (node.type) {
      case 'ObjectExpression':
        return readObject(node);
      case 'ArrayExpression':
        return readArray(node);
      case 'StringLiteral':
        checkEscapes(node);
        return scalarItem(node.value, span);
      case 'TemplateLiteral':
        return readTemplate(node);
      case 'NumericLiteral':
        return numberItem(node.value, sourceOf(node).replaceAll('_', ''), span);
      case 'BooleanLiteral':
        return scalarItem(node.value, span);
      case 'NullLiteral':
        return scalarItem(null, span);
      case 'Identifier':
        return readName(node, span);
      case 'MemberExpression': {
        const type = GEMINI_TYPE.exec(sourceOf(node))?.[1];
        if (type) return scalarItem(type, span);
        break;
      }
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSTypeAssertion':
        return read(node.expression);
      case 'UnaryExpression':
        if (node.operator !== '-' || node.argument.type !== 'NumericLiteral') break;
        return numberItem(-node.argument.value, sourceOf(node).replaceAll('_', ''), span);
      case 'BinaryExpression': {
        if (node.operator !== '+') break;
        const [left, right] = [read(node.left).value, read(node.right).value];
        if (typeof left === 'string' && typeof right === 'string') return scalarItem(left + right, span);
      }
    }
    throw notData(node);
  }

  function readName(node: Identifier, span: Span): Item {
    const { name } = node;
    const values = bindingOf(node)?.values ?? [];
    const [bound] = values;
    if (bound && values.length === 1) return read(bound);
    let reason = values.length > 1 ? 'is given more than one value' : 'is not defined';
    if (values.length === 1) reason = 'has no fixed value';
    throw new TextFault(`\`${name}\` ${reason} in this text. Write its value in its place, or quote it.`, span.start);
  }

  function readObject(node: ObjectExpression): Item {
    const members = new Map<string, Member>();
    const ownKeys = new Set<string>();
    const unread: Unreadable[] = [];
    const spreads: Item[] = [];
    for (const property of node.properties) {
      if (property.type === 'ObjectMethod') throw notData(property);
      if (property.type === 'SpreadElement') {
        const spread = read(property.argument);
        if (!isObject(spread.value)) throw notData(property);
        spreads.push(spread);
        for (const member of copyMembers(spread)) members.set(member.key ?? '', member);
        continue;
      }
      const key = readKey(property);
      if (ownKeys.has(key)) {
        unread.push({ ...spanOf(property.key), path: [key], reason: repeatedKey(key) });
      }
      ownKeys.add(key);
      const isUndefined = property.value.type === 'Identifier' && property.value.name === 'undefined';
      if (isUndefined) members.delete(key);
      else members.set(key, memberAt(property, property.value, key));
    }
    return objectItem(members, {
      start: startOf(node),
      end: spanOf(node).end,
      spreads: spreads[0] && spreads,
      unread: unread[0] && unread,
    });
  }

  /** Nothing else can name the value, so it need not be remembered. */
  function memberAt(place: Node, value: Node, key?: string): Member {
    const keyEnd = place.type === 'ObjectProperty' ? spanOf(place.key).end : undefined;
    return { key, start: startOf(place), keyEnd, end: spanOf(place).end, written: readNew(value) };
  }

  function readKey({ key, computed }: ObjectProperty): string {
    if (key.type === 'Identifier' && !computed) return key.name;
    const { value } = read(key);
    if (typeof value === 'object') throw notData(key);
    return String(value);
  }

  function readArray(node: ArrayExpression): Item {
    const spreads: Item[] = [];
    const elements = node.elements.flatMap((element): readonly Member[] => {
      if (!element) throw new TextFault('This list has two commas with nothing between them.', startOf(node));
      if (element.type !== 'SpreadElement') return [memberAt(element, element)];
      const spread = read(element.argument);
      if (!isArray(spread.value)) throw notData(element);
      spreads.push(spread);
      return copyMembers(spread);
    });
    return arrayItem(elements, { start: startOf(node), end: spanOf(node).end, spreads: spreads[0] && spreads });
  }

  function readTemplate(node: TemplateLiteral): Item {
    let joined = '';
    for (const [index, quasi] of node.quasis.entries()) {
      checkEscapes(quasi);
      const expression = node.expressions[index];
      const value = expression ? read(expression).value : '';
      if (typeof value === 'object') throw notData(expression ?? node);
      joined += `${quasi.value.cooked}${value}`;
    }
    return scalarItem(joined, spanOf(node));
  }

  /** JavaScript reads `\d` as `d` and Python as `\d`, and whoever wrote it in a pattern did not mean the first. */
  function checkEscapes(node: Node): void {
    const isJavaScript = !mayBePython || node.type === 'TemplateElement';
    for (const { 0: escape, 1: character = '', index } of sourceOf(node).matchAll(/\\(.)/gs)) {
      if (COMMON_ESCAPE.test(character) || (isJavaScript && JAVASCRIPT_ESCAPE.test(character))) continue;
      throw new TextFault(
        `${escape} is not an escape. Write \\${escape} to keep the backslash, or else remove it.`,
        startOf(node) + index,
      );
    }
  }

  function notData(node: Node): TextFault {
    const excerpt = /^.{0,40}/.exec(sourceOf(node))?.[0];
    return new TextFault(`\`${excerpt}\` is code, which is never run. Put plain data in its place.`, startOf(node));
  }

  function sourceOf(node: Node): string {
    return text.slice(startOf(node), node.end ?? 0);
  }

  return read;
}

export function startOf(node: Node): number {
  return node.start ?? 0;
}

const spanOf = (node: Node): Span => ({ start: startOf(node), end: node.end ?? 0 });
