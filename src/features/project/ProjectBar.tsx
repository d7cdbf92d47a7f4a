import { FolderCode } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { isLinked, unsavedChanges } from '../../core/sync/edited';
import { conflictsOf } from '../../core/sync/edits';
import type { Snapshot } from '../../core/sync/snapshot';
import { plural } from '../../core/words';
import type { ProjectLink } from '../../core/workspace/project-link';
import { useActions, useAppState, usePart } from '../../store/hooks';
import { useReached } from '../../store/project/hooks';
import { isFromFolder } from '../../store/project/open-folder';
import { SERVED } from '../../store/served';
import { Badge } from '../../ui/Badge';
import { Button, LinkButton } from '../../ui/Button';
import { Notice } from '../../ui/notices';
import { withCode } from '../../ui/with-code';
import { PlaceText } from './PlaceLink';
import styles from './project.module.css';
import { countOf, useUnsaved } from './use-unsaved';

/** Says how the workspace stands with its files, and is the way to save to them. */
export function ProjectBar({ link }: { link: ProjectLink }): ReactNode {
  const { openDialog } = useActions();
  const snapshot = useReached()?.snapshot;
  const cutOff = useWhyCutOff(link);
  const unsaved = useUnsaved();
  const count = useAppState(({ workspace: { tools } }) =>
    unsaved ? countOf(unsaved) : tools.flatMap((tool) => (isLinked(tool, link) ? unsavedChanges(tool) : [])).length,
  );
  const conflictCount = useAppState(({ workspace }) => conflictsOf(workspace).length);
  const isFolder = isFromFolder(link);
  const broken = snapshot?.gaps.find(({ isLapse }) => isLapse);
  const gapCount = snapshot?.gaps.length ?? 0;
  const openSave = (): void => openDialog({ kind: 'save-to-files' });
  // A server with no source has nothing to say here while all is well.
  if (snapshot?.hasFiles === false && !cutOff) return null;

  return (
    <>
      <section aria-label="Project" className={styles.bar}>
        <div className={styles.status}>
          <FolderCode aria-hidden className="muted" />
          <span className="muted">{cutOff ? 'Not following the files' : summaryOf(snapshot, isFolder)}</span>
          {isFolder && (
            <LinkButton onClick={() => openDialog({ kind: 'open-project' })}>Read the folder again</LinkButton>
          )}
          {gapCount > 0 && (
            <LinkButton onClick={() => openDialog({ kind: 'project-gaps' })}>
              {plural(gapCount, 'place')} not read
            </LinkButton>
          )}
        </div>
        {conflictCount > 0 && (
          <LinkButton onClick={openSave}>
            <Badge tone="warning">{plural(conflictCount, 'conflict')}</Badge>
          </LinkButton>
        )}
        <span role="status" className={count > 0 ? undefined : 'muted'}>
          {count > 0 ? plural(count, 'unsaved edit') : unsaved && 'No unsaved edits'}
        </span>
        <Button
          small
          variant={count > 0 && !cutOff ? 'primary' : 'default'}
          disabledBecause={cutOff || (count === 0 && 'The files say all that the page does')}
          onClick={openSave}
        >
          {isFolder ? 'Save as a patch' : 'Save to files'}
        </Button>
      </section>
      {cutOff && (
        <Notice tone={isFolder ? 'neutral' : 'warning'} role="status" className={styles.banner}>
          {cutOff} Your edits are kept in this browser.
        </Notice>
      )}
      {!cutOff && broken && (
        <Notice tone="warning" role="status" className={styles.banner}>
          <PlaceText place={broken.place} />: {withCode(broken.reason)} What came from this file stays as it was last
          read.
        </Notice>
      )}
    </>
  );
}

function useWhyCutOff(link: ProjectLink): string | false {
  const reached = useReached();
  const status = useStore(usePart(SERVED).state, (state) => state.status);
  if (isFromFolder(link)) {
    return reached
      ? (reached.failure ?? false)
      : 'A browser lets go of a folder on reload. Drop it here again to see its source and make a patch.';
  }
  if (status === 'restarted') {
    return 'The local server was started again. Open the link that it printed, here or in a new tab.';
  }
  if (status === 'stopped') return 'The local server has stopped. Start it again, and open the link that it prints.';
  if (!reached) return `Run toolwright serve on ${link.name}, and open the link that it prints.`;
  return reached.failure ? `The project could not be read. ${reached.failure}` : false;
}

function summaryOf(snapshot: Snapshot | undefined, isFolder: boolean): string {
  if (!snapshot) return 'Reading the project…';
  if (snapshot.isAwaitingList) return 'Waiting for the server’s tools…';
  const { tools, caseFiles } = snapshot;
  const files = new Set([
    ...tools.flatMap(({ origin }) => origin.place?.file ?? []),
    ...caseFiles.map(({ path }) => path),
  ]);
  const cases = caseFiles.reduce((total, file) => total + file.cases.length, 0);
  const contents = plural(tools.length, 'tool') + (cases > 0 ? ` and ${plural(cases, 'case')}` : '');
  return `${isFolder ? 'Read' : 'Following'} ${contents}${files.size > 0 ? ` in ${plural(files.size, 'file')}` : ''}`;
}
