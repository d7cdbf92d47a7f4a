import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { uncoveredTools } from '../../../core/evals/offered';
import { formatCount, plural } from '../../../core/words';
import { useOfferedTools } from '../../../store/evals/cases';
import { useAppState } from '../../../store/hooks';
import { LinkButton } from '../../../ui/Button';
import styles from './cases.module.css';
import { useAddCase } from './use-add-case';

const SHOWN_AT_FIRST = 4;

export function Uncovered(): ReactNode {
  const addCase = useAddCase();
  const cases = useAppState(({ workspace }) => workspace.cases);
  const names = uncoveredTools(cases, useOfferedTools());
  const [showsAll, setShowsAll] = useState(false);
  if (names.length === 0) return null;
  return (
    <div role="group" aria-label="Tools with no case" className={styles.uncovered}>
      <span>{plural(names.length, 'tool has', 'tools have')} no case:</span>
      {(showsAll ? names : names.slice(0, SHOWN_AT_FIRST)).map((name) => (
        <LinkButton key={name} icon={Plus} aria-label={`Add a case for ${name}`} onClick={() => addCase(name)}>
          <code>{name}</code>
        </LinkButton>
      ))}
      {names.length > SHOWN_AT_FIRST && (
        <LinkButton aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `and ${formatCount(names.length - SHOWN_AT_FIRST)} more`}
        </LinkButton>
      )}
    </div>
  );
}
