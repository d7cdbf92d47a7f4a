import { EditError } from './edit';
import { equalJson, isArray, type Json } from './json';
import type { Notation } from './notation';
import { printJson } from './print';
import type { Splice } from './splice';
import { type Entry, endOfSlot, type Fate, type Fates, fatesOf, type Slot, type Written } from './written';

const TRIVIA = /\s+|(\/\/|#)[^\r\n]*|\/\*[\s\S]*?\*\//y;
const REST_OF_LINE = /[ \t]*(\/\*.*?\*\/[ \t]*)?((\/\/|#)[^\r\n]*)?(?=[\r\n]|$)/y;

/**
 * The smallest edits that give a written value another, in JSON, YAML, JavaScript or Python. Comments and all that is
 * unchanged stay, and what is new copies its neighbours. Throws an `EditError` if the change cannot be made in place.
 */
export function rewrite(text: string, written: Written, value: Json, notation: Notation): Splice[] {
  const rewriter = new Rewriter(text, written, notation);
  rewriter.change(written, value, false);
  return rewriter.splices;
}

/** The offset of the next thing that is neither white space nor a comment. */
export function skipTrivia(text: string, offset: number): number {
  let end = offset;
  for (TRIVIA.lastIndex = offset; TRIVIA.test(text); ) end = TRIVIA.lastIndex;
  return end;
}

class Rewriter {
  readonly splices: Splice[] = [];
  private readonly newline: string;
  private readonly keyQuote: string;
  private readonly textQuote: string;
  private readonly isSpaced: boolean;
  private readonly indent: string;

  constructor(
    private readonly text: string,
    root: Written,
    private readonly notation: Notation,
  ) {
    const member = firstSlot(root, ({ key }) => key !== undefined);
    const string = firstSlot(root, ({ written }) => typeof written.value === 'string');
    const first = root.slots?.[0];
    this.newline = /\r\n?|\n/.exec(text.slice(root.start, root.end))?.[0] ?? (text.endsWith('\r\n') ? '\r\n' : '\n');
    this.keyQuote = member ? this.quoteAt(member.start) : '"';
    this.textQuote = string ? this.quoteAt(string.written.start) : '"';
    this.isSpaced = member?.keyEnd === undefined || /\s/.test(text.slice(member.keyEnd, member.keyEnd + 2));
    this.indent = (first && this.marginAt(first.start).slice(this.marginAt(root.start).length)) || '  ';
  }

  change(written: Written, value: Json, opensUp: boolean): void {
    if (equalJson(written.value, value)) return;
    if (written.isShared) throw new EditError('Other places use this value too.');
    const { slots = [], start, end } = written;
    if (!keepsSlots(written, value)) {
      const quote = typeof written.value === 'string' ? this.quoteAt(start) : this.textQuote;
      const spansLines = opensUp && (slots.length === 0 || this.text.slice(start, end).includes('\n'));
      this.put(start, end, this.print(value, spansLines ? this.marginAt(start) : undefined, quote));
      return;
    }
    const plan = fatesOf(slots, value);
    const keepsKeys = ({ slot, entry, added }: Fate): boolean =>
      added.length === 0 && !!entry && entry.key === slot.key;
    if (written.isMerged && (plan.leading.length > 0 || !plan.fates.every(keepsKeys))) {
      throw new EditError('Some members of this value are written elsewhere.');
    }
    for (const { slot, entry } of plan.fates) if (entry) this.changeSlot(slot, entry, written);
    if (written.isMerged) return;
    if (written.isBlock) this.arrangeBlock(plan);
    else this.arrangeBrackets(plan);
  }

  private changeSlot(slot: Slot, entry: Entry, { isBlock }: Written): void {
    const { written, start, keyEnd = start } = slot;
    const keepsLines = /[|>]/.test(this.text.charAt(written.start));
    const isInline = written.start < written.end && !written.isBlock && !keepsLines;
    const staysInline = isInline && (typeof entry.value !== 'object' || written.slots !== undefined);
    if (isBlock && !staysInline && !keepsSlots(written, entry.value) && !equalJson(written.value, entry.value)) {
      if (written.isShared) throw new EditError('Other places use this value too.');
      this.put(start, endOfSlot(slot), this.printBlock(entry, slot, keepsLines));
      return;
    }
    if (entry.key !== undefined && entry.key !== slot.key) {
      this.put(start, keyEnd, this.notation.key(entry.key, this.quoteAt(start)));
    }
    this.change(written, entry.value, !isBlock && this.startsLine(start));
  }

  private arrangeBlock({ leading, fates }: Fates): void {
    for (const [index, { slot, entry, added }] of fates.entries()) {
      const separator = this.newline + ' '.repeat(this.lineBefore(slot.start).length);
      const [end, next] = [endOfSlot(slot), fates[index + 1]];
      for (const each of index === 0 ? leading : []) this.insert(slot.start, this.printBlock(each, slot) + separator);
      for (const each of added) this.insert(this.lineEndAfter(end), separator + this.printBlock(each, slot));
      if (entry) continue;
      // What follows moves up to the dash that this member stood after.
      const yields = !this.startsLine(slot.start) && next?.entry && !this.text.slice(end, next.slot.start).trim();
      if (yields) this.put(slot.start, next.slot.start, '');
      else this.remove(slot.start, end, false);
    }
  }

  private arrangeBrackets({ leading, fates }: Fates): void {
    if (leading.length === 0 && fates.every(({ entry, added }) => entry && added.length === 0)) return;
    const commas = fates.map(({ slot }) => skipTrivia(this.text, endOfSlot(slot)));
    if (commas.slice(0, -1).some((at) => this.text[at] !== ',')) throw new EditError('A comma is not in its place.');
    const hasTrailingComma = this.text[commas.at(-1) ?? -1] === ',';
    const lastKept = fates.findLastIndex(({ entry }) => entry);

    for (const [index, { slot, entry, added }] of fates.entries()) {
      const [end, at = end] = [endOfSlot(slot), commas[index]];
      const hasComma = this.text[at] === ',';
      if (!entry) {
        const adjoins = hasComma && !this.text.slice(end, at).trim();
        this.remove(slot.start, adjoins ? at + 1 : end, index > lastKept);
        if (hasComma && !adjoins) this.put(at, at + 1, '');
        continue;
      }
      const margin = this.startsLine(slot.start) ? this.marginAt(slot.start) : undefined;
      const gap = margin === undefined ? (this.isSpaced ? ' ' : '') : this.newline + margin;
      for (const each of index === 0 ? leading : []) this.insert(slot.start, `${this.printEntry(each, margin)},${gap}`);

      const endsInComma = index < lastKept || hasTrailingComma;
      const needsComma = endsInComma || added.length > 0;
      if (needsComma && !hasComma) this.insert(end, ',');
      if (!needsComma && hasComma) this.put(at, at + 1, '');
      if (added.length === 0) continue;
      const after = hasComma ? at + 1 : end;
      const entries = added.map((each) => gap + this.printEntry(each, margin)).join(',');
      this.insert(margin === undefined ? after : this.lineEndAfter(after), endsInComma ? `${entries},` : entries);
    }
  }

  /** Takes its lines with it if it has them to itself, and otherwise the spaces on one side. */
  private remove(start: number, end: number, isLast: boolean): void {
    const before = this.lineBefore(start);
    const [after = '', lineBreak] = /^[ \t]*(\r\n?|\n)?/.exec(this.text.slice(end, end + 200)) ?? [];
    const isAlone = before.trim() === '';
    if (isAlone && lineBreak) this.put(start - before.length, end + after.length, '');
    else if (isLast && !isAlone) this.put(start - (before.length - before.trimEnd().length), end, '');
    else this.put(start, lineBreak ? end : end + after.length, '');
  }

  /** On one line, unless there is a margin for further lines. */
  private print(value: Json, margin?: string, quote = this.textQuote): string {
    return printJson(value, {
      indent: margin === undefined ? '' : this.indent,
      newline: this.newline + (margin ?? ''),
      spaced: this.isSpaced,
      key: (key) => this.notation.key(key, this.keyQuote),
      scalar: (scalar) => this.notation.scalar(scalar, quote),
    });
  }

  private printEntry({ key, value }: Entry, margin?: string): string {
    const label = key === undefined ? '' : `${this.notation.key(key, this.keyQuote)}:${this.isSpaced ? ' ' : ''}`;
    return label + this.print(value, margin);
  }

  private printBlock({ key, value }: Entry, beside: Slot, keepsLines = false): string {
    const lines = this.notation.block?.(key === undefined ? [value] : { [key]: value }, keepsLines) ?? '';
    const margin = ' '.repeat(this.lineBefore(beside.start).length);
    return lines.trimEnd().replace(/\n(?=(.?))/g, (_, next: string) => this.newline + (next && margin));
  }

  private put(start: number, end: number, content: string): void {
    this.splices.push({ start, end, content });
  }

  private insert(offset: number, content: string): void {
    this.put(offset, offset, content);
  }

  private lineBefore(offset: number): string {
    let start = offset;
    // A minified file is one line, whose start need not be found to know that it is far.
    while (start > 0 && offset - start < 1000 && !'\r\n'.includes(this.text.charAt(start - 1))) start--;
    return this.text.slice(start, offset);
  }

  private lineEndAfter(offset: number): number {
    REST_OF_LINE.lastIndex = offset;
    return REST_OF_LINE.test(this.text) ? REST_OF_LINE.lastIndex : offset;
  }

  private marginAt(offset: number): string {
    return /^[ \t]*/.exec(this.lineBefore(offset))?.[0] ?? '';
  }

  private startsLine(offset: number): boolean {
    return this.lineBefore(offset).trim() === '';
  }

  private quoteAt(offset: number): string {
    return /["']/.exec(this.text.charAt(offset))?.[0] ?? '';
  }
}

/** Whether the change can be made slot by slot. Otherwise the value is written anew. */
function keepsSlots({ slots = [], value: before }: Written, value: Json): boolean {
  if (slots.length === 0 || typeof value !== 'object' || value === null) return false;
  return isArray(value) === isArray(before) && Object.keys(value).length > 0;
}

function firstSlot({ slots = [] }: Written, isWanted: (slot: Slot) => boolean): Slot | undefined {
  for (const slot of slots) {
    const found = isWanted(slot) ? slot : firstSlot(slot.written, isWanted);
    if (found) return found;
  }
  return undefined;
}
