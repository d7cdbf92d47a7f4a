import type { Json } from '../document/json';
import { groupBy } from '../group-by';
import { listOf } from '../words';
import { type Change, describePlace, subjectAt } from './change';
import type { Gap } from './gap';
import { gapsBetween } from './gaps';

const SHOWN = 8;

/** How the calls that are valid have changed: what is lost, which is breaking, then what is gained. */
export function validityChanges(base: Json | undefined, head: Json | undefined): Change[] {
  const [lost, gained] = [grouped(gapsBetween(base, head)), grouped(gapsBetween(head, base))];
  // A rule that was swapped for another shows in both directions, and is said once.
  const isNew = ([key, [gap]]: [string, Gap[]]): boolean =>
    !lost.has(key) || gap?.about === 'values' || gap?.about === 'types';
  return [
    ...[...lost.values()].flatMap((gaps) => changeOf(gaps, true)),
    ...[...gained].filter(isNew).flatMap(([, gaps]) => changeOf(gaps, false)),
  ];
}

function grouped(gaps: readonly Gap[]): Map<string, Gap[]> {
  return groupBy(gaps, (gap) => JSON.stringify([gap.place, 'keyword' in gap ? gap.keyword : '']));
}

function changeOf(gaps: readonly Gap[], isLoss: boolean): Change[] {
  const [gap] = gaps;
  if (!gap) return [];
  const [parameter, subject] = [describePlace(gap.place), subjectAt(gap.place)];
  const said = (kind: Change['kind'], words: string): Change[] => [
    { kind, parameter, message: `${subject} ${words}.` },
  ];
  if (gap.about === 'doubt') {
    return isLoss
      ? said(
          'unsure',
          `has a change in its ${gap.keyword} that may refuse calls which were valid. That cannot be worked out`,
        )
      : said('meaning', `has a change in its ${gap.keyword} that refuses no call which was valid`);
  }
  if ('lost' in gap) return isLoss ? said('breaking', gap.lost) : said('meaning', gap.gained);

  const all = new Set(gaps.flatMap((each) => ('taken' in each ? each.taken : [])));
  if (all.has('a whole number') && all.delete('a fraction')) all.add('a number').delete('a whole number');
  const taken = all.size > SHOWN ? [...[...all].slice(0, SHOWN), `${all.size - SHOWN} more`] : [...all];
  return isLoss
    ? said('breaking', `no longer takes ${listOf(taken, 'or')}`)
    : said('meaning', `now takes ${listOf(taken)}`);
}
