import type { JsonObject } from '../document/json';
import { mapInSteps, type Steps } from '../steps';
import { likeness, type Profile, profileOf, saysWhichToPrefer } from './likeness';

/** Tools that read like `leader`, which comes before them. Both are indexes into the list that was searched. */
export interface LookAlikes {
  readonly leader: number;
  readonly followers: number[];
}

interface Group extends LookAlikes {
  readonly profile: Profile;
}

/** A group is filed under its leader's rarest terms, and a tool is compared with the latest few filed under its own. */
const KEYS_PER_TOOL = 2;
const COMPARED_PER_KEY = 6;

/**
 * Groups of tools that read alike and do not say which to prefer. Each tool is compared with a bounded number of
 * others and lands in one group at most, so both the work and the answer grow with the list and not with its pairs.
 */
export function* findLookAlikes(tools: readonly JsonObject[]): Steps<LookAlikes[]> {
  const frequency = new Map<string, number>();
  const profiles = yield* mapInSteps(tools, (tool) => {
    const profile = profileOf(tool);
    profile?.terms.forEach((term) => frequency.set(term, (frequency.get(term) ?? 0) + 1));
    return profile;
  });

  const filed = new Map<string, Group[]>();
  const groups: Group[] = [];
  yield* mapInSteps(profiles, (profile, index) => {
    if (!profile) return;
    const keys = keysOf(profile, frequency);
    const closest = closestGroup(profile, keys, filed);
    if (closest) {
      closest.followers.push(index);
      return;
    }
    const group: Group = { profile, leader: index, followers: [] };
    groups.push(group);
    for (const key of keys) {
      const shelf = filed.get(key) ?? [];
      if (shelf.push(group) > COMPARED_PER_KEY) shelf.shift();
      filed.set(key, shelf);
    }
  });
  return groups.filter(({ followers }) => followers.length > 0);
}

/** The whole summary and the whole name are keys too, so that twins meet however common their words are. */
function keysOf({ summary, nameKey, terms }: Profile, frequency: ReadonlyMap<string, number>): string[] {
  const countOf = (term: string): number => frequency.get(term) ?? 0;
  const shared = [...terms].filter((term) => countOf(term) > 1);
  const rarest = shared.sort((a, b) => countOf(a) - countOf(b) || (a < b ? -1 : 1)).slice(0, KEYS_PER_TOOL);
  return [summary, nameKey, ...rarest];
}

function closestGroup(profile: Profile, keys: string[], filed: ReadonlyMap<string, Group[]>): Group | undefined {
  let closest: Group | undefined;
  let best = 0;
  for (const key of keys) {
    filed.get(key)?.forEach((group) => {
      const score = likeness(profile, group.profile);
      if (score <= best || saysWhichToPrefer(profile, group.profile)) return;
      closest = group;
      best = score;
    });
  }
  return closest;
}
