import type { ReactNode } from 'react';
import { isArray, isObject, type Json, valueAt } from '../../core/document/json';
import { printJson } from '../../core/document/print';
import { inheritSpelling } from '../../core/document/spelling';
import { textOf } from '../../core/formats/arrival';
import {
  type Candidate,
  type Choices,
  type Clash,
  canRename,
  type Resolution,
  resolutionOf,
} from '../../core/formats/plan';
import { CodeBlock } from '../../ui/CodeBlock';
import { DiffView } from '../../ui/DiffView';
import { Notice } from '../../ui/notices';
import { Segmented } from '../../ui/Segmented';
import styles from './Preview.module.css';
import { UpdateDetail } from './UpdateDetail';
import { useErrors } from './use-errors';
import { Bullets, RESOLUTIONS } from './wording';

interface CandidateDetailProps {
  candidate: Candidate;
  choices: Choices;
  onChoices: (choices: Choices) => void;
  onResolve: (resolution: Resolution) => void;
}

const LONGEST_SHOWN = 200_000;

export function CandidateDetail({ candidate, choices, onChoices, onResolve }: CandidateDetailProps): ReactNode {
  const { name, tool, clash, held, status } = candidate;
  const changes = (tool.losses ?? []).map(({ message }) => message);
  const extras = Object.keys(tool.extras ?? {});
  const errors = useErrors(candidate);
  const options = RESOLUTIONS.filter(({ value }) => value !== 'keep-both' || canRename(candidate));

  return (
    <section className={styles.detail} aria-label="The selected tool">
      <h3 className={styles.name}>{name}</h3>
      {errors.length > 0 && (
        <Notice tone="error" role="note">
          The API would reject this tool. It is imported as it is, for you to fix.
          <Bullets items={errors} />
        </Notice>
      )}
      {changes.length > 0 && <Bullets items={changes} className={styles.muted} />}
      {status === 'declined' && <p>You left this tool out or deleted it. Tick it to import it after all.</p>}
      {held && <UpdateDetail candidate={candidate} choices={choices} onChoices={onChoices} />}
      {extras.length > 0 && !held && <p className={styles.muted}>Kept for export to MCP: {extras.join(', ')}.</p>}
      {clash && (
        <div className={styles.line}>
          {describeClash(clash)}
          <Segmented
            label={`What to do with ${name}`}
            value={resolutionOf(candidate, choices)}
            options={options}
            onValue={onResolve}
          />
        </div>
      )}
      {clash && !clash.isIdentical ? (
        <DiffView
          className={styles.code}
          label="How the imported tool differs"
          before={comparable(clash.other, tool.definition)}
          after={comparable(tool, tool.definition)}
        />
      ) : (
        status !== 'changed' && (
          <CodeBlock
            className={styles.code}
            label="The tool as it will be imported"
            json
            text={shortened(held?.text ?? textOf(tool))}
          />
        )
      )}
    </section>
  );
}

function describeClash({ other, isInWorkspace, isIdentical }: Clash): string {
  const from = other.entry?.origin ? ` (from ${other.entry.origin.catalogue})` : '';
  const where = isInWorkspace ? `in this workspace${from}` : 'earlier in this import';
  return isIdentical ? `The same tool is ${where}.` : `A different tool ${where} has this name.`;
}

/** Printed like the imported tool, so that the diff shows no difference that is only layout or key order. */
function comparable(other: Clash['other'], imported: Json): string {
  return shortened(other.definition === null ? textOf(other) : printJson(inOrderOf(imported, other.definition)));
}

function inOrderOf(model: Json | undefined, value: Json): Json {
  if (isArray(value)) {
    return inheritSpelling(
      value.map((item, index) => inOrderOf(valueAt(model, [index]), item)),
      value,
    );
  }
  if (!isObject(value) || !isObject(model)) return value;
  const keys = new Set([...Object.keys(model).filter((key) => Object.hasOwn(value, key)), ...Object.keys(value)]);
  const members = Array.from(keys, (key) => [key, inOrderOf(valueAt(model, [key]), value[key] ?? null)] as const);
  return inheritSpelling(Object.fromEntries(members), value);
}

function shortened(text: string): string {
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}\n… (too long to show in full)` : text;
}
