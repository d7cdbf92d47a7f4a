/** A place in a call: parameters' names, `[]` for the items of a list, and `*` for the values of a map. */
export type Place = readonly string[];

/**
 * Something that one schema takes and another does not. From the old schema to the new, that is something lost. The
 * other way round it is something gained, so a gap has words for both.
 */
export type Gap = { readonly place: Place } & (
  | { readonly about: 'values' | 'types'; readonly taken: readonly string[] }
  | { readonly about: 'presence' | 'rule'; readonly keyword: string; readonly lost: string; readonly gained: string }
  | { readonly about: 'doubt'; readonly keyword: string }
);

export function ruleGap(keyword: string, lost: string, gained: string): Gap {
  return { place: [], about: 'rule', keyword, lost, gained };
}

/** A keyword whose effect cannot be worked out. */
export function doubt(keyword: string): Gap {
  return { place: [], about: 'doubt', keyword };
}

export function under(step: string, gaps: readonly Gap[]): Gap[] {
  return gaps.map((gap) => ({ ...gap, place: [step, ...gap.place] }));
}

/** `other` is a rule of the second schema that is tighter than the first one's `own`. Both read after "must". */
export function tighterGap(keyword: string, own: string | undefined, other: string): Gap {
  const swapped = (now: string, before: string): string =>
    `must now ${now} (before: ${before.replace(/^(be|have) /, '')})`;
  return own === undefined
    ? ruleGap(keyword, `must now ${other}`, `need no longer ${other}`)
    : ruleGap(keyword, swapped(other, own), swapped(own, other));
}
