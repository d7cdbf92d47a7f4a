import { asArray, isArray, type Json, type JsonObject } from '../document/json';
import { type Branch, type Schemas, said, within } from './branches';
import { doubt, type Gap, ruleGap, under } from './gap';
import type { Judge } from './judge';
import { countGaps, countsOf } from './scalars';

/** Old drafts write a tuple as a list in `items`. */
const prefixOf = ({ prefixItems, items }: JsonObject): readonly Json[] => asArray(prefixItems ?? items);
const restOf = ({ items, additionalItems }: JsonObject): Json => (isArray(items) ? additionalItems : items) ?? true;

function itemOf(branch: Branch, index: number): Schemas {
  return within(
    branch,
    ...branch.parts.map((part) => (index < prefixOf(part).length ? (prefixOf(part)[index] ?? null) : restOf(part))),
  );
}

export function listGaps(own: Branch, other: Branch, judge: Judge): Gap[] {
  const { least, most } = countsOf(own, 'Items');
  const longest = Math.min(
    most,
    ...own.parts.map((part) => (restOf(part) === false ? prefixOf(part).length : Infinity)),
  );
  const gaps = countGaps('Items', 'item', { least, most: longest }, countsOf(other, 'Items'));

  const fixed = Math.max(0, ...[...own.parts, ...other.parts].map((part) => prefixOf(part).length));
  for (let index = 0; index <= fixed && index < longest; index++) {
    gaps.push(...under(index < fixed ? `[${index}]` : '[]', judge.gaps(itemOf(own, index), itemOf(other, index))));
  }
  const isUnique = (branch: Branch): boolean => said(branch, 'uniqueItems').includes(true);
  if (isUnique(other) && !isUnique(own) && longest > 1) {
    gaps.push(ruleGap('uniqueItems', 'no longer takes repeated items', 'now takes repeated items'));
  }

  const keepsContains = (theirs: JsonObject): boolean =>
    own.parts.some(
      (mine) =>
        mine.contains !== undefined &&
        Number(mine.minContains ?? 1) >= Number(theirs.minContains ?? 1) &&
        Number(mine.maxContains ?? Infinity) <= Number(theirs.maxContains ?? Infinity) &&
        judge.areSame(within(own, mine.contains), within(other, theirs.contains ?? true)),
    );
  return other.parts.every((part) => part.contains === undefined || keepsContains(part))
    ? gaps
    : [...gaps, doubt('contains')];
}
