import { FileCode } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { fromPointer } from '../../core/document/json';
import { isLinked, unsavedChanges } from '../../core/sync/edited';
import { conflictsOf } from '../../core/sync/edits';
import { plural } from '../../core/words';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useAppState } from '../../store/hooks';
import { useShowSource } from '../../store/project/source-view';
import { Badge } from '../../ui/Badge';
import { LinkButton } from '../../ui/Button';
import { Disclosure } from '../../ui/Disclosure';
import { Notice } from '../../ui/notices';
import { withCode } from '../../ui/with-code';
import { Conflicts } from './Conflicts';
import { fieldName } from './field-name';
import { PlaceLink } from './PlaceLink';
import styles from './project.module.css';
import { useUpstream } from './use-upstream';

interface ToolPlaceProps {
  tool: ToolEntry;
  /** Absent where there is no room for the source. */
  isSourceShown?: boolean;
}

/** Where a tool is declared, what could not be read there, and what waits for the user's choice. */
export function ToolPlace({ tool, isSourceShown }: ToolPlaceProps): ReactNode {
  const { id, origin, unread = [] } = tool;
  const showSource = useShowSource();
  const isOfProject = useAppState(({ workspace: { project } }) => project !== undefined && isLinked(tool, project));
  const hasNamesake = useAppState(
    ({ workspace }) =>
      !tool.enabled && workspace.tools.some((other) => other.enabled && other.origin?.name === origin?.name),
  );
  const upstream = useUpstream(tool);
  const conflicts = useMemo(() => conflictsOf({ tools: [tool], cases: [] }), [tool]);
  const edits = isOfProject ? unsavedChanges(tool).length : 0;
  const describedAt = typeof upstream === 'object' && upstream.describedAt;

  return (
    <div role="group" aria-label="Place in the source" className={styles.strip}>
      <div className={styles.line}>
        <FileCode aria-hidden className="muted" />
        {origin?.place ? (
          <PlaceLink toolId={id} place={origin.place} />
        ) : (
          <span className="muted">Listed by the server</span>
        )}
        {describedAt && (
          <span className="muted">
            described at <PlaceLink toolId={id} place={describedAt} />
          </span>
        )}
        {edits > 0 && <Badge tone="accent">{plural(edits, 'unsaved edit')}</Badge>}
        {isOfProject && upstream === 'gone' && <Badge tone="warning">No longer in the project</Badge>}
        {hasNamesake && <span className="muted">Off, since a request takes one tool of each name.</span>}
        {isSourceShown === false && origin?.place && typeof upstream === 'object' && (
          <LinkButton className="at-end" onClick={() => showSource(true)}>
            Show the source
          </LinkButton>
        )}
      </div>
      {unread.length > 0 && (
        <Disclosure
          summary={`${plural(unread.length, 'part')} could not be read`}
          open={unread.length === 1 && !unread[0]?.pointer}
        >
          <ul className={styles.list}>
            {unread.map(({ pointer, reason, place }, index) => (
              <li key={index} className={styles.line}>
                {pointer !== undefined && (
                  <Badge tone="warning">{fieldName('', fromPointer(pointer)) || 'The whole tool'}</Badge>
                )}
                <span>{withCode(reason)}</span>
                {place && <PlaceLink toolId={id} place={place} />}
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
      {conflicts.length > 0 && (
        <>
          <Notice tone="warning">The project changed where you have an unsaved edit. Choose which stays.</Notice>
          <Conflicts conflicts={conflicts} />
        </>
      )}
    </div>
  );
}
