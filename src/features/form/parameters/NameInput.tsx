import type { ReactNode } from 'react';
import { renameDefinition, renameParameter } from '../../../core/authoring/parameters';
import { type Path, valueAt } from '../../../core/document/json';
import type { Problem } from '../../../core/lint/report';
import { DraftInput, type Reader } from '../DraftInput';
import styles from './parameters.module.css';

export function NameInput({ path, problems }: { path: Path; problems: readonly Problem[] }): ReactNode {
  const name = String(path.at(-1));
  const siblings = path.slice(0, -1);
  const isParameter = siblings.at(-1) === 'properties';

  const read: Reader = (to, tool) => {
    if (to === '') return { error: 'It needs a name.' };
    if (to === name) return { edit: [] };
    if (valueAt(tool, [...siblings, to]) !== undefined) return { error: 'That name is taken.' };
    return {
      edit: isParameter ? renameParameter(tool, path.slice(0, -2), name, to) : renameDefinition(tool, path, to),
    };
  };

  return (
    <div className={styles.nameInput}>
      <DraftInput
        aria-label={isParameter ? 'Parameter name' : 'Definition name'}
        aria-invalid={problems.some((problem) => problem.severity === 'error' && problem.path.length === path.length)}
        value={name}
        read={read}
      />
    </div>
  );
}
