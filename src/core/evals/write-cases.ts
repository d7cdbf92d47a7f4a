import { Document, type ScalarTag, visit } from 'yaml';
import { isArray, type Json } from '../document/json';
import { printCompact, printJson } from '../document/print';
import { writtenNumber } from '../document/spelling';
import type { CaseDraft } from '../workspace/cases';
import { fileCase } from './case-fields';

/** A number as it was written, which the YAML library would otherwise round to a double. */
class Digits {
  constructor(readonly text: string) {}
}

const DIGITS_TAG: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof Digits,
  resolve: Number,
  stringify: ({ value }) => (value as Digits).text,
};

export function casesAsJson(cases: readonly CaseDraft[]): string {
  return `${printJson(cases.map(fileCase))}\n`;
}

/** Each expected call takes one line, as people write them. */
export function casesAsYaml(cases: readonly CaseDraft[]): string {
  const document = new Document(cases.map(fileCase), keepDigits, {
    aliasDuplicateObjects: false,
    customTags: [DIGITS_TAG],
  });
  visit(document, {
    Map(_key, map) {
      if (map.has('tool')) map.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}

function keepDigits(this: object, key: string, value: Json): Json | Digits {
  const written = writtenNumber(this, isArray(this) ? Number(key) : key, value);
  return written === undefined ? value : new Digits(written);
}

/** So that importing a file twice adds its cases once. */
export function withoutKnown(drafts: readonly CaseDraft[], known: readonly CaseDraft[]): CaseDraft[] {
  const keyOf = (draft: CaseDraft): string => printCompact(fileCase({ ...draft, modelWritten: false }));
  const keys = new Set(known.map(keyOf));
  return drafts.filter((draft) => !keys.has(keyOf(draft)));
}
