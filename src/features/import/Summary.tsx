import { type ReactNode, useMemo } from 'react';
import { formatOf } from '../../core/formats/list';
import { describeLosses, unreadLosses } from '../../core/formats/losses';
import { type Candidate, type Choices, type Plan, type Resolution, resolutionOf } from '../../core/formats/plan';
import type { Imported } from '../../core/formats/types';
import { formatCount, listOf, plural } from '../../core/words';
import { Badge } from '../../ui/Badge';
import { Checkbox } from '../../ui/controls';
import { Disclosure } from '../../ui/Disclosure';
import { Notice } from '../../ui/notices';
import { Segmented } from '../../ui/Segmented';
import { withCode } from '../../ui/with-code';
import type { Input } from './inputs';
import styles from './Preview.module.css';
import { Bullets, RESOLUTIONS } from './wording';

interface SummaryProps {
  inputs: readonly Input[];
  plan: Plan;
  choices: Choices;
  onResolve: (indexes: readonly number[], resolution: Resolution) => void;
  onUpdate: (arrival: number, isUpdate: boolean) => void;
  children: ReactNode;
}

const OPEN_UP_TO = 4;
const MOST_SHOWN = 200;

/** What was recognised, what reading it cost, and the choices that concern every tool. */
export function Summary({ inputs, plan, choices, onResolve, onUpdate, children }: SummaryProps): ReactNode {
  const { arrivals, candidates } = plan;
  const [omitted, losses] = useMemo(() => {
    const all = inputs.flatMap((input) => lossesIn(input.imported));
    const inCode = inputs.flatMap(({ imported }) => imported?.tools.flatMap(unreadLosses) ?? []);
    const omissions = [...all.filter(({ isOmission }) => isOmission), ...inCode];
    return [describeLosses(omissions), describeLosses(all.filter(({ isOmission }) => !isOmission))];
  }, [inputs]);
  const clashes = candidates.filter(({ clash }) => clash && !clash.isIdentical);
  const identical = candidates.filter(({ clash }) => clash?.isIdentical).length;
  const [common = 'mixed', other] = new Set(clashes.map((candidate) => resolutionOf(candidate, choices)));

  return (
    <section className={styles.summary} aria-label="What was recognised" tabIndex={0}>
      {inputs.map(({ label, imported, cases, error, isLink }, index) =>
        isLink && imported ? (
          <p key={index} className={styles.line}>
            <strong>{label}</strong>
            <span className={styles.muted}>
              {plural(imported.workspace?.tools.length ?? 0, 'tool')} · Nothing changes until you import
            </span>
          </p>
        ) : imported || cases ? (
          <p key={index} className={styles.line}>
            <strong>{label}</strong>
            <Badge tone="accent">{imported ? (formatOf(imported.format)?.label ?? 'Source code') : 'Eval cases'}</Badge>
            <span className={styles.muted}>{imported ? contentsOf(imported) : plural(cases?.length ?? 0, 'case')}</span>
          </p>
        ) : (
          <Notice key={index} tone="error">
            <strong>{label}</strong> is left out. {error?.message}
          </Notice>
        ),
      )}
      {omitted.length > 0 && (
        <Notice tone="warning">
          <strong>Part of the input was not read.</strong>
          <Bullets items={omitted} />
        </Notice>
      )}
      {arrivals.map(
        (arrival, index) =>
          arrival.predecessor && (
            <Checkbox key={index} checked={arrival.isUpdate} onValue={(isUpdate) => onUpdate(index, isUpdate)}>
              <span>
                Update the tools that came from <strong>{arrival.predecessor.catalogue}</strong>
                {arrival.isUpdate && `: ${describeUpdate(candidates.filter((each) => each.arrival === arrival))}`}
              </span>
            </Checkbox>
          ),
      )}
      {losses.length > 0 && (
        <Disclosure
          summary={`What is changed or dropped (${formatCount(losses.length)})`}
          className={styles.losses}
          open={losses.length <= OPEN_UP_TO}
        >
          <ul>
            {losses.slice(0, MOST_SHOWN).map((loss) => (
              <li key={loss}>{withCode(loss)}</li>
            ))}
            {losses.length > MOST_SHOWN && <li>Select a tool to see the rest of its changes.</li>}
          </ul>
        </Disclosure>
      )}
      {children}
      {clashes.length > 0 && (
        <div className={styles.line}>
          {plural(clashes.length, 'tool has a name that is', 'tools have names that are')} taken.
          <Segmented<Resolution | 'mixed'>
            label="For every name that is taken"
            value={other ? 'mixed' : common}
            options={RESOLUTIONS}
            onValue={(resolution) =>
              resolution !== 'mixed' &&
              onResolve(
                clashes.map(({ index }) => index),
                resolution,
              )
            }
          />
        </div>
      )}
      {identical > 0 && (
        <p className={styles.muted}>
          {plural(identical, 'tool is an exact repeat', 'tools are exact repeats')}, and skipped unless you choose
          otherwise.
        </p>
      )}
    </section>
  );
}

const STATUS_WORDS = { new: 'added', changed: 'changed', removed: 'removed', unchanged: 'unchanged' };

function describeUpdate(candidates: readonly Candidate[]): string {
  const counts = Object.entries(STATUS_WORDS).flatMap(([status, word]) => {
    const count = candidates.filter((candidate) => candidate.status === status).length;
    return count > 0 ? `${formatCount(count)} ${word}` : [];
  });
  const contested = candidates.filter(({ isContested }) => isContested).length;
  const choice = contested > 0 ? `, and ${plural(contested, 'tool needs', 'tools need')} your choice` : '';
  return `${listOf(counts)}. Your edits stay${choice}.`;
}

/** The page takes a workspace's switched-off tools too, so nothing of it is lost. */
function lossesIn(imported: Imported | undefined): Imported['losses'] {
  return imported && !imported.workspace ? imported.losses : [];
}

function contentsOf({ tools, workspace, source }: Imported): string {
  const madeWith = source ? [source.syntax] : new Set(tools.flatMap(({ declared }) => declared?.framework ?? []));
  if (!workspace) return [plural(tools.length, 'tool'), ...madeWith].join(' · ');
  return `${workspace.name} · ${plural(workspace.tools.length, 'tool')} · ${plural(workspace.cases.length, 'eval case')}`;
}
