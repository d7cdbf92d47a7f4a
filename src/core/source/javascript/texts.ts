import type { Span } from '../project';
import { sliceText, trimText } from '../text';
import type { Text } from '../traced';
import type { Machine } from './machine';
import { concatenate } from './operators';
import { known, knownString, opaque, primitive, type Value } from './values';

const TRIMS = new Map(Object.entries({ trim: 'both', trimStart: 'start', trimEnd: 'end' } as const));
/** A pattern from the source is never run, since it could hang. One character class, repeated or not, cannot. */
const SAFE_PATTERN = /^(\\[^\dkbB]|[^\\[\]()|*+?{}^$]|\[(\\.|[^\\\]])+\])\+?$/;

export function textMethod(machine: Machine, text: Text, name: string, args: readonly Value[], span: Span): Value {
  const side = TRIMS.get(name);
  if (side) {
    return known(text)
      ? trimText(text, side)
      : concatenate(
          machine,
          [
            trimText(text, side),
            { ...text, pieces: text.pieces.filter(({ doubt }) => doubt).map((piece) => ({ ...piece, value: '' })) },
          ],
          span,
        );
  }
  if (name === 'toString') return text;
  if (name === 'concat') return concatenate(machine, [text, ...args], span);
  const value = knownString(text);
  const [first, second] = args;
  const sought = knownString(first);
  if (value === undefined) return opaque(span);
  machine.spend(value.length / 64);

  if (name === 'toLowerCase' || name === 'toUpperCase') return primitive(value[name](), span);
  if ((name === 'includes' || name === 'startsWith' || name === 'endsWith') && sought !== undefined && !second) {
    return primitive(value[name](sought), span);
  }
  const [start = 0, end = value.length] = args.map((arg) => (arg.kind === 'scalar' ? Number(arg.value) : Number.NaN));
  if (name === 'slice' && !Number.isNaN(start + end)) {
    const within = (index: number): number => (index < 0 ? Math.max(0, value.length + index) : index);
    return sliceText(text, within(start), within(end));
  }

  const isSafe = first?.kind === 'pattern' && SAFE_PATTERN.test(first.source) && /^g?$/.test(first.flags);
  const source = isSafe ? first.source : sought?.replaceAll(/[^\w\s]/g, '\\$&');
  const replacement = knownString(second);
  const replaces = /^replace(All)?$/.test(name) && replacement?.includes('$') === false;
  if (!source || !(replaces || (name === 'split' && !second))) return opaque(span);
  const isGlobal = name !== 'replace' || (isSafe && first.flags === 'g');
  const parts: Value[] = [];
  let from = 0;
  for (const { 0: match, index } of [...value.matchAll(new RegExp(source, 'g'))].slice(0, isGlobal ? undefined : 1)) {
    machine.spend(text.pieces.length);
    parts.push(sliceText(text, from, index), ...(replaces ? [primitive(replacement, span)] : []));
    from = index + match.length;
  }
  parts.push(sliceText(text, from));
  return replaces ? concatenate(machine, parts, span) : machine.list(span, parts);
}
