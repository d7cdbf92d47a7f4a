import { asArray, asObject, entriesOf, isObject, type Json, type JsonObject, valueAt } from '../document/json';
import { memoize } from '../memoize';
import { type Branch, type Schemas, said, TooComplex, within } from './branches';
import { conditionsOf } from './conditions';
import { type Gap, ruleGap, under } from './gap';
import type { Judge } from './judge';
import { countGaps, countsOf, matches } from './scalars';

export const requiredIn: (branch: Branch) => ReadonlySet<string> = memoize(
  (branch: Branch) => new Set(said(branch, 'required').flatMap(asArray).map(String)),
);

/** The names that a schema speaks of, also where only a condition does. */
export const declaredIn: (branch: Branch) => ReadonlySet<string> = memoize((branch: Branch) => {
  const outcomes = conditionsOf(branch).flatMap(({ met, unmet }) => [met, unmet].filter(isObject));
  const names = [...branch.parts, ...outcomes].flatMap(({ properties, required }) => [
    ...Object.keys(asObject(properties) ?? {}),
    ...asArray(required).map(String),
  ]);
  return new Set(names);
});

/** What the value of one member must fit. */
export function memberOf({ parts, root }: Branch, name: string): Schemas {
  const all: Json[] = [];
  for (const { properties, patternProperties, additionalProperties } of parts) {
    const [start, declared] = [all.length, valueAt(properties, [name])];
    if (declared !== undefined) all.push(declared);
    for (const [pattern, schema] of entriesOf(patternProperties)) {
      const verdict = matches(pattern, name);
      if (verdict === undefined) throw new TooComplex();
      if (verdict) all.push(schema);
    }
    if (all.length === start && additionalProperties !== undefined) all.push(additionalProperties);
  }
  return { root, all };
}

/** Whether calls have keys that are not named: the object is a map, or says nothing of its keys. */
export function takesOtherKeys(branch: Branch, { countsUndeclared }: Judge): boolean {
  const isClosed = ({ additionalProperties, patternProperties }: JsonObject): boolean =>
    additionalProperties === false && !patternProperties;
  if (branch.parts.some(isClosed)) return false;
  const rest = said(branch, 'additionalProperties');
  if (countsUndeclared || said(branch, 'patternProperties').length > 0) return true;
  if (rest.some((schema) => entriesOf(schema).length > 0)) return true;
  // A root that says nothing is a tool without parameters.
  return declaredIn(branch).size === 0 && (rest.length > 0 || branch.parts[0] !== branch.root);
}

export function objectGaps(own: Branch, other: Branch, judge: Judge): Gap[] {
  const isMap = takesOtherKeys(own, judge);
  const [mine, theirs] = [declaredIn(own), declaredIn(other)];
  // A schema that no longer says anything at all has widened, and lost no parameter.
  const losesNames = judge.countsLostNames && (said(other, 'type').length > 0 || theirs.size > 0);
  const gaps: Gap[] = [];

  for (const name of isMap ? new Set([...mine, ...theirs]) : mine) {
    if (losesNames && !theirs.has(name)) {
      gaps.push(presence(name, 'is gone', requiredIn(own).has(name) ? 'is new, and required' : 'is new'));
    } else gaps.push(...under(name, judge.gaps(memberOf(own, name), memberOf(other, name))));
  }
  for (const name of requiredIn(other)) {
    if (requiredIn(own).has(name)) continue;
    gaps.push(presence(name, mine.has(name) ? 'is now required' : 'is new, and required', 'is no longer required'));
  }

  const counts = countsOf(own, 'Properties');
  const implied = {
    least: Math.max(counts.least, requiredIn(own).size),
    most: Math.min(counts.most, isMap ? Infinity : mine.size),
  };
  gaps.push(...countGaps('Properties', 'key', implied, countsOf(other, 'Properties')));

  const keys = within(own, { type: 'string' }, ...said(own, 'propertyNames'), isMap || { enum: [...mine] });
  const rule = within(other, ...said(other, 'propertyNames'));
  if (rule.all.length > 0 && judge.gaps(keys, rule).length > 0) {
    gaps.push(ruleGap('propertyNames', 'takes fewer names for its keys', 'takes more names for its keys'));
  }
  return isMap ? gaps.concat(otherKeyGaps(own, other, judge)) : gaps;
}

function presence(name: string, lost: string, gained: string): Gap {
  return { place: [name], about: 'presence', keyword: 'properties', lost, gained };
}

function otherKeyGaps(own: Branch, other: Branch, judge: Judge): Gap[] {
  if (!takesOtherKeys(other, { ...judge, countsUndeclared: true })) {
    return [ruleGap('additionalProperties', 'no longer takes keys of any name', 'now takes keys of any name')];
  }
  const ownPatterns = new Set(own.parts.flatMap(patternsIn));
  // What a value fits, by the pattern that its key matches. With none, the key matches no pattern.
  const valuesUnder = (pattern?: string): Json[] =>
    own.parts.flatMap((part) => {
      const isRest = pattern === undefined || patternsIn(part).length === 0;
      return (isRest ? part.additionalProperties : valueAt(part.patternProperties, [pattern])) ?? [];
    });
  const compare = (patterns: readonly (string | undefined)[], schema: Json = true): Gap[] =>
    patterns.flatMap((pattern) => judge.gaps(within(own, ...valuesUnder(pattern)), within(other, schema)));

  // Which keys two patterns share is not known, so any key may fall under a pattern that only one side has.
  const gaps = other.parts.flatMap((part) => [
    ...compare(
      [undefined, ...[...ownPatterns].filter((each) => !patternsIn(part).includes(each))],
      part.additionalProperties,
    ),
    ...entriesOf(part.patternProperties).flatMap(([pattern, schema]) =>
      compare(ownPatterns.has(pattern) ? [pattern] : [undefined, ...ownPatterns], schema),
    ),
  ]);
  return under('*', gaps);
}

const patternsIn = (part: JsonObject): string[] => Object.keys(asObject(part.patternProperties) ?? {});
