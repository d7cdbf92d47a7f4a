import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { breakingFirst, countBreaking, diffPair, type ToolDiff } from '../../core/diff/diff';
import { type FindingChanges, findingChanges } from '../../core/diff/findings';
import { impactOf } from '../../core/diff/impact';
import { nameOf, type Pair, pairTools } from '../../core/diff/pairs';
import { describeCounts, describeImpact, describeVerdict } from '../../core/diff/summary';
import { groupBy } from '../../core/group-by';
import { checkQuickly, ownProblems } from '../../core/lint/check';
import type { Problem } from '../../core/lint/report';
import { type Subject, subjectOf, type Target, workspaceTarget } from '../../core/lint/target';
import { formatCount } from '../../core/words';
import { enabledTools } from '../../core/workspace/tools';
import type { Workspace } from '../../core/workspace/workspace';
import { useActions } from '../../store/hooks';
import { useMapInSlices } from '../../store/long-work';
import { Badge } from '../../ui/Badge';
import { LinkButton } from '../../ui/Button';
import { Notice, Progress } from '../../ui/notices';
import { withCode } from '../../ui/with-code';
import { ChangeList, Line, Lines } from '../../widgets/changes/ChangeList';
import styles from './changes.module.css';

/** An earlier state of the tools. */
export interface Base {
  readonly id: string;
  readonly label: string;
  readonly tools: readonly Subject[];
  /** Its tools have the ids that they have in the workspace. */
  readonly idsLast?: boolean;
}

const SHOWN_AT_ONCE = 50;

export function Report({ base, workspace }: { base: Base; workspace: Workspace }): ReactNode {
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  const head = useMemo(() => enabledTools(workspace).map(subjectOf), [workspace]);
  const target = useMemo(() => workspaceTarget(workspace), [workspace]);
  const pairs = useMemo(() => pairTools(base.tools, head, base.idsLast), [base, head]);
  const compare = useCallback(
    (pair: Pair) => {
      // Checked here, a tool at a time, so that checking them together below finds it done.
      if (pair.base) ownProblems(pair.base, target);
      return diffPair(pair);
    },
    [target],
  );
  const { results: diffs, isDone, share } = useMapInSlices(pairs, compare);
  const problems = useMemo(
    () => isDone && problemChanges(pairs, base.tools, head, target),
    [isDone, pairs, base, head, target],
  );
  if (!problems) return <Progress share={share}>Comparing</Progress>;

  const [added, gone] = [problems.added, problems.gone].map((list) => groupBy(list, ({ toolId }) => toolId));
  const findingsOf = (diff?: ToolDiff): Findings => ({
    added: diff && !diff.head ? [] : (added?.get(diff?.head?.id) ?? []),
    gone: diff && !(diff.head && diff.base) ? [] : (gone?.get(diff?.base?.id) ?? []),
  });
  const changed = diffs.filter((diff) => diff.status !== 'unchanged' || findingsOf(diff).added.length > 0);

  return (
    <>
      <Notice tone={countBreaking(diffs) > 0 ? 'error' : 'ok'}>
        <strong>{describeVerdict(diffs)}</strong> {describeCounts(diffs)}
        <br />
        {withCode(describeImpact(impactOf(base.tools, head, target.model)).join(' '))}
      </Notice>
      <FindingList {...findingsOf()} />
      {breakingFirst(changed)
        .slice(0, shown)
        .map((diff, index) => (
          <ToolSection key={index} diff={diff} findings={findingsOf(diff)} />
        ))}
      {changed.length > shown && (
        <LinkButton repeatable onClick={() => setShown(shown + SHOWN_AT_ONCE)}>
          Show more of the {formatCount(changed.length)} tools
        </LinkButton>
      )}
    </>
  );
}

type Findings = FindingChanges<Problem>;

function problemChanges(
  pairs: readonly Pair[],
  base: readonly Subject[],
  head: readonly Subject[],
  target: Target,
): Findings {
  const indexes = (side: keyof Pair): Map<string | undefined, number> =>
    new Map(pairs.map((pair, index) => [pair[side]?.id, index]));
  const pairOf = { base: indexes('base'), head: indexes('head') };
  return findingChanges(
    checkQuickly(base, target),
    checkQuickly(head, target),
    ({ toolId }, side) => toolId && pairOf[side].get(toolId),
  );
}

function ToolSection({ diff, findings }: { diff: ToolDiff; findings: Findings }): ReactNode {
  const { reveal } = useActions();
  const { name, status, base, head, changes } = diff;
  return (
    <section className={styles.tool} aria-label={name}>
      <h3>
        <code>{name}</code>
        {status !== 'changed' && status !== 'unchanged' && (
          <Badge>{status === 'renamed' && base ? `was ${nameOf(base)}` : status}</Badge>
        )}
        {head && (
          <LinkButton aria-label={`Open ${name}`} onClick={() => reveal(head.id)}>
            Open
          </LinkButton>
        )}
      </h3>
      <ChangeList changes={changes} />
      <FindingList {...findings} />
    </section>
  );
}

function FindingList({ added, gone }: Findings): ReactNode {
  if (added.length + gone.length === 0) return null;
  return (
    <Lines>
      {added.map(({ severity, message }, index) => (
        <Line key={`added ${index}`} tone={severity} label={`new ${severity}`}>
          {message}
        </Line>
      ))}
      {gone.map(({ message }, index) => (
        <Line key={`gone ${index}`} tone="ok" label="mended">
          {message}
        </Line>
      ))}
    </Lines>
  );
}
