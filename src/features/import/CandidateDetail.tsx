import type { ReactNode } from 'react';
import { isArray, isObject, type Json, valueAt } from '../../core/document/json';
import { printJson } from '../../core/document/print';
import { inheritSpelling } from '../../core/document/spelling';
import {
  type Candidate,
  type Choices,
  type Clash,
  canRename,
  type Resolution,
  resolutionOf,
  textOf,
} from '../../core/formats/plan';
import { plural } from '../../core/words';
import { CodeBlock } from '../../ui/CodeBlock';
import { DiffView } from '../../ui/DiffView';
import { Notice } from '../../ui/notices';
import { Segmented } from '../../ui/Segmented';
import styles from './Preview.module.css';
import { useErrors } from './use-errors';
import { RESOLUTIONS, withCode } from './wording';

interface CandidateDetailProps {
  candidate: Candidate;
  choices: Choices;
  onResolve: (resolution: Resolution) => void;
}

const MOST_LISTED = 5;
const LONGEST_SHOWN = 200_000;

export function CandidateDetail({ candidate, choices, onResolve }: CandidateDetailProps): ReactNode {
  const { name, tool, clash } = candidate;
  const changes = (tool.losses ?? []).map(({ message }) => message);
  const errors = useErrors(candidate);
  const options = RESOLUTIONS.filter(({ value }) => value !== 'keep-both' || canRename(candidate));

  return (
    <section className={styles.detail} aria-label="The selected tool">
      <h3 className={styles.name}>{name}</h3>
      {errors.length > 0 && (
        <Notice tone="error" role="note">
          The API would reject this tool. It is imported as it is, for you to fix.
          <List items={errors} />
        </Notice>
      )}
      {changes.length > 0 && <List items={changes} className={styles.muted} />}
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
        <CodeBlock
          className={styles.code}
          label="The tool as it will be imported"
          json
          text={shortened(textOf(tool))}
        />
      )}
    </section>
  );
}

function List({ items, className }: { items: readonly string[]; className?: string }): ReactNode {
  return (
    <ul className={className}>
      {items.slice(0, MOST_LISTED).map((item, index) => (
        <li key={index}>{withCode(item)}</li>
      ))}
      {items.length > MOST_LISTED && <li>And {plural(items.length - MOST_LISTED, 'other')}.</li>}
    </ul>
  );
}

function describeClash({ isInWorkspace, isIdentical }: Clash): string {
  const where = isInWorkspace ? 'in this workspace' : 'earlier in this import';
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
