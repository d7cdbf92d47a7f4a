import { isArray, isObject, type Json, type JsonObject } from '../document/json';
import { describeTypes, quote } from '../schema/describe';
import { ANNOTATIONS } from '../schema/keywords';
import { type Branch, branchesOf, hasValue, type Schemas, said, TooComplex, within } from './branches';
import { conditionsOf } from './conditions';
import { doubt, type Gap } from './gap';
import type { Judge } from './judge';
import { listGaps } from './lists';
import { declaredIn, memberOf, objectGaps, requiredIn, takesOtherKeys } from './objects';
import { opaqueIn } from './opaque';
import { countedValues, rangesAreApart, scalarGaps, takes } from './scalars';
import { targetOf } from './targets';
import { isUntouched } from './untouched';

const MOST_STEPS = 200_000;
const DEEPEST = 150;

/** What a call that keeps to the parameters of `own` and is valid there may get wrong for `other`. */
export function gapsBetween(own: Json | undefined, other: Json | undefined): readonly Gap[] {
  try {
    return new Comparison().ofCalls.gaps({ root: own, all: [own ?? true] }, { root: other, all: [other ?? true] });
  } catch (error) {
    if (error instanceof TooComplex) return [doubt('schema, which is too complex to compare,')];
    throw error;
  }
}

/** It never finds too few gaps: what it cannot work out is a doubt. */
class Comparison {
  readonly ofCalls = this.#judge(false, true);
  /** For a schema that only adds a rule, and so need not name the parameters. */
  readonly #ofRules = this.#judge(false, false);
  readonly #exact = this.#judge(true, false);
  readonly #ids = new Map<Json | undefined, number>();
  readonly #branches = new Map<string, Branch[]>();
  /** A pair that is being compared counts as having no gaps, which ends the recursion of recursive schemas. */
  readonly #known = new Map<string, readonly Gap[]>();
  /** The pairs without gaps, in order. Those after a pair that turns out to have some may have rested on it. */
  readonly #trusted: string[] = [];
  #steps = 0;
  #depth = 0;

  #judge(countsUndeclared: boolean, countsLostNames: boolean): Judge {
    const judge: Judge = {
      countsUndeclared,
      countsLostNames,
      gaps: (own, other) => this.#gaps(own, other, judge),
      areSame: (first, second) => this.#fits(first, second) && this.#fits(second, first),
    };
    return judge;
  }

  #fits(own: Schemas, other: Schemas): boolean {
    return this.#exact.gaps(own, other).length === 0;
  }

  #gaps(own: Schemas, other: Schemas, judge: Judge): readonly Gap[] {
    if (other.all.every((schema) => schema === true) || isUntouched(own.all, other.all)) return [];
    const key = `${judge.countsUndeclared} ${judge.countsLostNames} ${this.#keyOf(own)} ${this.#keyOf(other)}`;
    const known = this.#known.get(key);
    if (known) return known;

    const start = this.#trusted.push(key) - 1;
    this.#known.set(key, []);
    const theirs = this.#branchesOf(other);
    const gaps = this.#deeper(() => this.#branchesOf(own).flatMap((branch) => this.#branchGaps(branch, theirs, judge)));
    if (gaps.length > 0) for (const trusted of this.#trusted.splice(start)) this.#known.delete(trusted);
    this.#known.set(key, gaps);
    return gaps;
  }

  #branchGaps(own: Branch, theirs: readonly Branch[], judge: Judge): readonly Gap[] {
    const candidates = theirs.filter(({ kind }) => kind === own.kind);
    const values = own.values ?? (candidates.length > 1 || candidates[0]?.values ? countedValues(own) : undefined);
    if (values && (candidates.length > 0 || said(own, 'enum').length + said(own, 'const').length > 0)) {
      return values.flatMap((value) => this.#valueGaps({ ...own, values: [value] }, value, candidates));
    }

    const open = candidates.filter((candidate) => !candidate.values);
    if (open.length === 0) {
      const kind = own.kind === 'fraction' ? 'a fraction' : describeTypes([own.kind]);
      return [
        { place: [], about: 'types', taken: [candidates.length > 0 ? `${kind} other than the listed values` : kind] },
      ];
    }
    let closest: readonly Gap[] | undefined;
    // A union's members are told apart by a tag, so those that could share a value with this one come first.
    const likely = open.length > 1 ? open.filter((candidate) => !this.#areApart(own, candidate, judge, [])) : open;
    for (const candidate of likely.length > 0 ? likely : open) {
      const gaps = this.#pairGaps(own, candidate, judge);
      if (gaps.length === 0) return gaps;
      if (!closest || gaps.length < closest.length) closest = gaps;
    }
    const cases = likely.length > 1 ? this.#splitByTag(own) : [];
    const isCovered = cases.length > 0 && cases.every((each) => this.#branchGaps(each, theirs, judge).length === 0);
    return isCovered ? [] : (closest ?? []);
  }

  #valueGaps(own: Branch, value: Json, candidates: readonly Branch[]): Gap[] {
    const isStructured = isObject(value) || isArray(value);
    if (takes(own, value) === false) return [];
    const verdicts = candidates.map((other) => {
      if (other.values && !hasValue(other.values, value)) return false;
      // The keywords of both are compared as if the value were not listed, which also settles a format that both have.
      const verdict = isStructured ? undefined : takes(other, value);
      const unlisted = verdict === undefined ? this.#keywordGaps(own, other, this.#exact) : [];
      const isSure = unlisted.length === 0 && this.#ruleGaps(own, other, this.#exact).length === 0;
      return verdict !== false && (isSure || undefined);
    });
    if (verdicts.includes(true)) return [];
    return verdicts.includes(undefined)
      ? [doubt('set of values')]
      : [{ place: [], about: 'values', taken: [quote(value)] }];
  }

  #pairGaps(own: Branch, other: Branch, judge: Judge): Gap[] {
    const gaps = this.#keywordGaps(own, other, judge);
    return gaps.length > 0 ? gaps : this.#ruleGaps(own, other, judge);
  }

  #keywordGaps(own: Branch, other: Branch, judge: Judge): Gap[] {
    if (own.kind === 'object') return objectGaps(own, other, judge);
    return own.kind === 'array' ? listGaps(own, other, judge) : scalarGaps(own, other);
  }

  /** Exclusions, conditions and what is opaque: each must hold anyway, or have been there before. */
  #ruleGaps(own: Branch, other: Branch, outer: Judge): Gap[] {
    const judge = outer.countsUndeclared ? outer : this.#ofRules;
    const never = (schema: Json): boolean =>
      this.#branchesOf(within(other, schema)).every((branch) => this.#areApart(own, branch, judge, []));
    const always = (schema: Json): boolean =>
      this.#deeper(() => this.#branchGaps(own, this.#branchesOf(within(other, schema)), judge)).length === 0;

    const gaps: Gap[] = [];
    for (const schema of other.excluded) {
      if (never(schema) || own.excluded.some((mine) => this.#fits(within(other, schema), within(own, mine)))) continue;
      gaps.push(doubt(said(other, 'not').includes(schema) ? 'not' : 'oneOf, whose members may overlap,'));
    }
    for (const { keyword, test, met, unmet } of conditionsOf(other)) {
      const wasThere = conditionsOf(own).some(
        (mine) =>
          judge.areSame(within(own, mine.test), within(other, test)) &&
          this.#fits(within(own, mine.met), within(other, met)) &&
          this.#fits(within(own, mine.unmet), within(other, unmet)),
      );
      if (!wasThere && !(always(unmet) && (never(test) || always(met)))) gaps.push(doubt(keyword));
    }
    const mine = new Set(opaqueIn(own).map(([, spelling]) => spelling));
    return [...gaps, ...opaqueIn(other).flatMap(([keyword, spelling]) => (mine.has(spelling) ? [] : doubt(keyword)))];
  }

  /** Whether no value fits both. `entered` stops at recursion, where the answer is no. */
  #areApart(own: Branch, other: Branch, judge: Judge, entered: readonly string[]): boolean {
    if (own.kind !== other.kind) return true;
    if (++this.#steps > MOST_STEPS) throw new TooComplex();
    if (own.values) return own.values.every((value) => takes(other, value) === false);
    if (other.values) return other.values.every((value) => takes(own, value) === false);
    if (own.kind !== 'object') return own.kind !== 'array' && rangesAreApart(own, other);

    return [...requiredIn(other), ...requiredIn(own)].some((name) => {
      if (!declaredIn(own).has(name) && !takesOtherKeys(own, judge)) return true;
      const [mine, theirs] = [memberOf(own, name), memberOf(other, name)];
      const key = `${this.#keyOf(mine)} ${this.#keyOf(theirs)}`;
      if (entered.includes(key)) return false;
      return this.#branchesOf(mine).every((first) =>
        this.#branchesOf(theirs).every((second) => this.#areApart(first, second, judge, [...entered, key])),
      );
    });
  }

  /** An object as one case for each value of a required member that has a few. */
  #splitByTag(own: Branch): Branch[] {
    for (const name of requiredIn(own)) {
      const branches = this.#branchesOf(memberOf(own, name));
      const values = branches.flatMap((branch) => branch.values ?? []);
      if (values.length < 2 || branches.some((branch) => !branch.values)) continue;
      return values.map((value) => ({ ...own, parts: [...own.parts, { properties: { [name]: { const: value } } }] }));
    }
    return [];
  }

  #deeper(compare: () => readonly Gap[]): readonly Gap[] {
    if (++this.#steps > MOST_STEPS || ++this.#depth > DEEPEST) throw new TooComplex();
    const gaps = compare();
    this.#depth--;
    return gaps;
  }

  #branchesOf(schemas: Schemas): Branch[] {
    const key = this.#keyOf(schemas);
    const branches = this.#branches.get(key) ?? branchesOf(schemas);
    this.#branches.set(key, branches);
    return branches;
  }

  #keyOf({ root, all }: Schemas): string {
    const idOf = (value: Json | undefined): number => {
      const id = this.#ids.get(value) ?? this.#ids.size;
      this.#ids.set(value, id);
      return id;
    };
    // Two references to one definition are one schema, so recursion is seen the first time round.
    const targets = all.map((schema) => (isBareReference(schema) ? (targetOf(root, schema.$ref) ?? schema) : schema));
    return [root, ...new Set(targets)].map(idOf).join();
  }
}

function isBareReference(schema: Json): schema is JsonObject {
  return (
    isObject(schema) && '$ref' in schema && Object.keys(schema).every((key) => key === '$ref' || ANNOTATIONS.has(key))
  );
}
