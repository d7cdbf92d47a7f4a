import type { ReactNode } from 'react';
import type { SourceLine } from '../../core/workspace/tool-origin';
import { useReached } from '../../store/project/hooks';
import { useShowSource } from '../../store/project/source-view';
import { LinkButton } from '../../ui/Button';
import styles from './project.module.css';

export function PlaceText({ place: { file, line } }: { place: SourceLine }): ReactNode {
  return <span className={styles.place}>{`${file}:${line}`}</span>;
}

/** Shows the line beside the tool, if this tab can reach the file. */
export function PlaceLink({ toolId, place }: { toolId: string; place: SourceLine }): ReactNode {
  const showSource = useShowSource();
  if (!useReached()) return <PlaceText place={place} />;
  return (
    <LinkButton className={styles.place} title="Show in the source" onClick={() => showSource(true, { toolId, place })}>
      {`${place.file}:${place.line}`}
    </LinkButton>
  );
}
