import { joinTexts, sliceText } from '../../text';
import { stringOf, type Text } from '../../traced';
import { cleanDoc, dedent, rearranged, trimmed } from '../docstring/text';
import { itemsOf } from './containers';
import { listOf, type Machine, spend } from './machine';
import { type Arguments, doubtOf, inherits, knownString, madeText, plain, scalar, type Value } from './values';

/** A value as `str()` gives it, where that is certain. */
export function formatted(value: Value): Text | undefined {
  if (value.kind === 'text') return value;
  if (value.kind === 'instance') return inherits(value.of, /(?:Str|Int)Enum$/) ? asText(value) : undefined;
  if (value.kind !== 'scalar') return undefined;
  const { span, value: bare } = value;
  if (bare === null || typeof bare === 'boolean') {
    return madeText(bare === null ? 'None' : bare ? 'True' : 'False', span);
  }
  // Python turns to exponents sooner than JavaScript does.
  if (/^-?0\.0000|e/.test(String(bare))) return undefined;
  return madeText(value.isFloat && Number.isInteger(bare) ? `${bare}.0` : String(bare), span);
}

/** A value that is used as a string. What is not known stands in it as a doubt. */
export function asText(value: Value): Text {
  const bare = plain(value);
  if (bare.kind === 'text') return bare;
  return { kind: 'text', span: value.span, pieces: [{ value: '…', doubt: doubtOf(value) }] };
}

function shown(value: Value): Text {
  return formatted(value) ?? asText({ kind: 'unknown', ...doubtOf(value) });
}

/** Long texts cost fuel, so that doubling one in a loop soon ends. */
export function charged(machine: Machine, text: Text | undefined): Text | undefined {
  if (text) {
    spend(
      machine,
      text.pieces.reduce((steps, { value }) => steps + 1 + value.length / 16, 0),
    );
  }
  return text;
}

export function percentFormatted(template: Text, values: Value): Text | undefined {
  const queue = values.kind === 'list' ? [...values.items] : [values];
  return rearranged(template, /%(?:\((\w+)\))?(.)/g, ([, name, type]) => {
    if (type === '%') return madeText('%', template.span);
    const value = name && values.kind === 'dict' ? values.members.get(name) : queue.shift();
    return value && (type === 's' || (type === 'd' && /^\d+$/.test(stringOf(shown(value))))) ? shown(value) : undefined;
  });
}

function braceFormatted(template: Text, args: Arguments): Text | undefined {
  let next = 0;
  return rearranged(template, /\{\{|\}\}|\{([^{}]*)\}/g, ({ 1: name, index }) => {
    if (name === undefined) return sliceText(template, index, index + 1);
    const value = name === '' ? args.positional[next++] : (args.named.get(name) ?? args.positional[Number(name)]);
    return value && shown(value);
  });
}

export function callOnText(machine: Machine, text: Text, method: string, args: Arguments): Value | undefined {
  const { span, positional } = args;
  const [first, second] = positional.map(knownString);
  const value = knownString(text);
  const isBare = positional.length === 0;
  // Slicing costs a step for each piece.
  spend(machine, (text.pieces.length * stringOf(text).length) / 64);
  switch (method) {
    case 'strip':
    case 'lstrip':
    case 'rstrip':
      return isBare ? trimmed(text, method === 'strip' ? 'both' : method === 'lstrip' ? 'start' : 'end') : undefined;
    case 'format':
      return args.doubt ? undefined : charged(machine, braceFormatted(text, args));
    case 'cleandoc':
      return cleanDoc(text);
    case 'dedent':
      return dedent(text);
    case 'join': {
      const list = positional[0] && itemsOf(machine, positional[0]);
      if (!list || list.doubt) return undefined;
      const parts = list.items.flatMap((item, index) => (index > 0 ? [text, asText(item)] : [asText(item)]));
      return charged(machine, joinTexts(span, parts));
    }
    case 'replace': {
      const [, replacement, count] = positional;
      if (!first || !replacement || count || value === undefined) return undefined;
      const pattern = new RegExp(first.replace(/[^\w\s]/g, '\\$&'), 'g');
      return charged(
        machine,
        rearranged(text, pattern, () => asText(replacement)),
      );
    }
    case 'lower':
    case 'upper':
      return value === undefined
        ? value
        : madeText(method === 'lower' ? value.toLowerCase() : value.toUpperCase(), span);
    case 'startswith':
    case 'endswith':
      if (value === undefined || first === undefined || second !== undefined) return undefined;
      return scalar(method === 'startswith' ? value.startsWith(first) : value.endsWith(first), span);
    case 'removeprefix':
      if (value === undefined || first === undefined) return undefined;
      return value.startsWith(first) ? sliceText(text, first.length) : text;
    case 'split': {
      if (value === undefined || positional.length > 1 || args.named.size > 0 || (!isBare && !first)) return undefined;
      const parts = first ? value.split(first) : (value.match(/\S+/g) ?? []);
      let at = 0;
      const items = parts.map((part) => {
        const start = value.indexOf(part, at);
        at = start + part.length + (first?.length ?? 0);
        return sliceText(text, start, start + part.length);
      });
      return listOf(machine, span, items);
    }
    default:
      return undefined;
  }
}
