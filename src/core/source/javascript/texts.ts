import type { Span } from '../project';
import { sliceText, trimText } from '../text';
import type { Text } from '../traced';
import type { Machine } from './machine';
import { concatenate } from './operators';
import { boundedRegExp } from './regex';
import { isCallable, known, knownString, opaque, type Pattern, primitive, type Value } from './values';

const TRIMS = new Map(Object.entries({ trim: 'both', trimStart: 'start', trimEnd: 'end' } as const));
const TRIES_PER_STEP = 4096;
const LONGEST_MADE = 10_000;

export function textMethod(machine: Machine, text: Text, name: string, args: readonly Value[], span: Span): Value {
  const side = TRIMS.get(name);
  if (side) {
    // A doubt that stood in the white space still holds.
    const doubts = text.pieces.flatMap(({ doubt }) => (doubt ? [{ value: '', doubt }] : []));
    const trimmed = trimText(text, side);
    return { ...trimmed, pieces: [...trimmed.pieces, ...doubts] };
  }
  if (name === 'toString') return text;
  if (name === 'concat') return concatenate(machine, [text, ...args], span);
  const value = knownString(text);
  if (value === undefined) return opaque(span);
  machine.spend(value.length / 64);
  if (/^(replace|replaceAll|split)$/.test(name)) return cut(machine, text, name, args, span) ?? opaque(span);

  const given = args.map((arg) => known(arg)?.is);
  const [first, second] = given;
  if (name === 'toLowerCase' || name === 'toUpperCase') return primitive(value[name](), span);
  if (typeof first === 'string' && args.length === 1) {
    if (name === 'includes' || name === 'startsWith' || name === 'endsWith') return primitive(value[name](first), span);
    if (name === 'indexOf' || name === 'lastIndexOf') return primitive(value[name](first), span);
  }
  if (typeof first !== 'number' || given.some((each) => typeof each !== 'number')) return opaque(span);
  const end = Number(second ?? value.length);
  const within = (index: number): number => (index < 0 ? Math.max(0, value.length + index) : index);
  if (name === 'slice' || (name === 'substring' && first >= 0 && end >= first)) {
    return sliceText(text, within(first), within(end));
  }
  if (name === 'charAt') return primitive(value.charAt(first), span);
  const isShort = first >= 0 && (value.length || 1) * first <= LONGEST_MADE;
  return name === 'repeat' && isShort ? primitive(value.repeat(first), span) : opaque(span);
}

export function patternMethod(machine: Machine, pattern: Pattern, name: string, given: Value, span: Span): Value {
  const value = knownString(given);
  // A global pattern goes on from its last match.
  if (name !== 'test' || value === undefined || pattern.flags.includes('g')) return opaque(span);
  const regExp = regExpFor(machine, pattern, value);
  return regExp ? primitive(regExp.test(value), span) : opaque(span);
}

function regExpFor(machine: Machine, pattern: Pattern, value: string): RegExp | undefined {
  const bounded = boundedRegExp(pattern, value.length);
  machine.spend((bounded?.tries ?? 0) / TRIES_PER_STEP);
  return bounded?.regExp;
}

/** `replace`, `replaceAll` and `split`. What lies between the matches still knows its literal. */
function cut(
  machine: Machine,
  text: Text,
  name: string,
  [sought, other]: readonly Value[],
  span: Span,
): Value | undefined {
  const value = knownString(text) ?? '';
  const words = knownString(sought);
  const source = sought?.kind === 'pattern' ? sought.source : words?.replaceAll(/[^\w\s]/g, '\\$&');
  const flags = sought?.kind === 'pattern' ? sought.flags : '';
  if (!source || (name === 'split' && other)) return undefined;
  const regExp = regExpFor(machine, { kind: 'pattern', span, source, flags: `${flags.replace('g', '')}g` }, value);
  const matches =
    regExp && [...value.matchAll(regExp)].slice(0, name === 'replace' && !flags.includes('g') ? 1 : undefined);
  if (!matches || (name === 'split' && matches.some((match) => match[0] === '' || match.length > 1))) return undefined;

  const parts: Value[] = [];
  let from = 0;
  for (const match of matches) {
    machine.spend(text.pieces.length);
    parts.push(sliceText(text, from, match.index));
    if (name !== 'split') parts.push(replacement(machine, other, match, span));
    from = match.index + match[0].length;
  }
  parts.push(sliceText(text, from));
  return name === 'split' ? machine.list(span, parts) : concatenate(machine, parts, span);
}

function replacement(machine: Machine, given: Value | undefined, match: RegExpExecArray, span: Span): Value {
  if (isCallable(given)) {
    const args = [...match, match.index, match.input].map((each) => primitive(each, span));
    return machine.call(given, args, span);
  }
  const words = knownString(given);
  const isGroup = (key: string): boolean => key === '&' || (/^[1-9]$/.test(key) && Number(key) < match.length);
  const marks = /\$(\d+|.?)/g;
  if (words === undefined || [...words.matchAll(marks)].some(([, key = '']) => !isGroup(key))) return opaque(span);
  return primitive(
    words.replaceAll(marks, (_, key: string) => match[Number(key) || 0] ?? ''),
    span,
  );
}
