import { isRetired, modelFacts } from '../claude/models';

/** How many characters of each kind a text has. A single space rides along with the next word. */
export interface Census {
  readonly letters: number;
  readonly digits: number;
  readonly symbols: number;
  /** Accented letters and other alphabets. */
  readonly otherLetters: number;
  /** Chinese, Japanese and Korean characters, and emoji. */
  readonly ideographs: number;
  /** Runs of white space, such as a line's indentation. */
  readonly gaps: number;
}

/** Tokens per character of each kind. docs/performance.md says how they were fitted. */
const SINCE_4_7: Census = {
  letters: 0.384,
  digits: 1.826,
  symbols: 0.587,
  otherLetters: 0.6,
  ideographs: 1.1,
  gaps: 2,
};
const BEFORE_4_7: Census = {
  letters: 0.234,
  digits: 1.336,
  symbols: 0.671,
  otherLetters: 0.5,
  ideographs: 1.1,
  gaps: 2,
};

const LETTER = 1;
const DIGIT = 2;
const SYMBOL = 3;
const OTHER_LETTER = 4;
const IDEOGRAPH = 5;
const GAP = 6;
/** The kind of character that each byte of UTF-8 starts. */
const KIND_OF_BYTE = new Uint8Array(256)
  .fill(GAP, 0x09, 0x21)
  .fill(SYMBOL, 0x21, 0x7f)
  .fill(DIGIT, 0x30, 0x3a)
  .fill(LETTER, 0x41, 0x5b)
  .fill(LETTER, 0x61, 0x7b)
  .fill(OTHER_LETTER, 0xc2, 0xe3)
  .fill(IDEOGRAPH, 0xe3);

const encoder = new TextEncoder();

export function hasEarlierTokenizer(model: string): boolean {
  const facts = modelFacts(model);
  return facts ? facts.version < 4.7 : isRetired(model);
}

export function censusOf(text: string): Census {
  const [, letters = 0, digits = 0, symbols = 0, otherLetters = 0, ideographs = 0, gaps = 0] = countKinds(
    encoder.encode(text),
  );
  return { letters, digits, symbols, otherLetters, ideographs, gaps };
}

function countKinds(bytes: Uint8Array): number[] {
  const counts = [0, 0, 0, 0, 0, 0, 0];
  let spaces = 0;
  for (let index = 0; index < bytes.length; index++) {
    const kind = KIND_OF_BYTE[bytes[index] ?? 0] ?? 0;
    spaces = kind === GAP ? spaces + 1 : 0;
    if (spaces === 0 || spaces === 2) counts[kind] = (counts[kind] ?? 0) + 1;
  }
  return counts;
}

export function tokensOf(census: Census, model: string): number {
  const rates = hasEarlierTokenizer(model) ? BEFORE_4_7 : SINCE_4_7;
  return Math.round(
    census.letters * rates.letters +
      census.digits * rates.digits +
      census.symbols * rates.symbols +
      census.otherLetters * rates.otherLetters +
      census.ideographs * rates.ideographs +
      census.gaps * rates.gaps,
  );
}
