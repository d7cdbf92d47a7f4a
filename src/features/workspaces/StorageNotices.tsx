import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../core/words';
import { isNewer } from '../../core/workspace/records';
import { useAppState } from '../../store/hooks';
import { usePersistence, useSavingState } from '../../store/persistence';
import type { UnreadableWorkspace } from '../../store/saving/saver';
import type { ConflictCopy, SaveFailure } from '../../store/saving/session';
import { Banner } from '../../ui/Banner';
import { Button } from '../../ui/Button';
import { downloadRecords, downloadWorkspace } from './downloads';

const FAILURES: Record<SaveFailure['kind'], { cause: string; advice: string }> = {
  full: {
    cause: 'This browser’s storage is full.',
    advice: 'Download your work, then free some space: delete a workspace, and erase it under Recently deleted.',
  },
  unavailable: {
    cause: 'This browser’s storage is unavailable.',
    advice: 'Site data may be blocked here. You can carry on, but download your work before you close this tab.',
  },
  outdated: {
    cause: 'A newer Toolwright has saved this workspace in another tab.',
    advice: 'This tab will not write over it. Reload to carry on; edits that clash are kept as a copy.',
  },
};

export function StorageNotices(): ReactNode {
  const { failure, historyFailure, conflict, unreadable } = useSavingState((state) => state);
  const { dismiss } = usePersistence();
  return (
    <>
      {failure && <FailureNotice failure={failure} />}
      {historyFailure && !failure && (
        <Banner onDismiss={() => dismiss('historyFailure')}>
          <strong>{FAILURES[historyFailure.kind].cause}</strong> Your tools are saved, but a conversation or an eval
          result was not, and will be gone after a reload.
        </Banner>
      )}
      {conflict && <ConflictNotice {...conflict} />}
      {unreadable && <UnreadableNotice found={unreadable} />}
    </>
  );
}

function FailureNotice({ failure: { kind, detail } }: { failure: SaveFailure }): ReactNode {
  const { unsaved, refresh } = usePersistence();
  const open = useAppState((state) => state.workspace);
  const others = unsaved().filter(({ id }) => id !== open.id);
  const actions = (
    <>
      <Button small icon={Download} onClick={() => downloadWorkspace(open)}>
        Download this workspace
      </Button>
      {others.map((other) => (
        <Button key={other.id} small icon={Download} onClick={() => downloadWorkspace(other)}>
          Download “{other.name}”
        </Button>
      ))}
      {kind === 'outdated' ? (
        <Button small onClick={() => location.reload()}>
          Reload
        </Button>
      ) : (
        <Button small onClick={refresh}>
          Try again
        </Button>
      )}
    </>
  );
  return (
    <Banner tone="error" actions={actions}>
      <strong title={detail}>Changes are not being saved. {FAILURES[kind].cause}</strong> {FAILURES[kind].advice}
    </Banner>
  );
}

function ConflictNotice({ copy, original }: ConflictCopy): ReactNode {
  const { open, dismiss } = usePersistence();
  const other = useAppState(({ workspace }) => (workspace.id === copy.id ? original : copy));
  const actions = (
    <Button small onClick={() => open(other.id)}>
      Open {other === copy ? 'the copy' : 'the original'}
    </Button>
  );
  return (
    <Banner actions={actions} onDismiss={() => dismiss('conflict')}>
      <strong>“{original.name}” was changed elsewhere at the same time.</strong> Nothing was overwritten: the edits that
      clashed are in “{copy.name}”.
    </Banner>
  );
}

function UnreadableNotice({ found }: { found: UnreadableWorkspace }): ReactNode {
  const { add, remove, dismiss } = usePersistence();
  const { workspace, records, unreadable } = found;
  const isFromNewer = unreadable.some((key) => isNewer(records.get(key)));

  function openCopy(): void {
    add({ ...workspace, name: `${workspace.name} (recovered)` });
    dismiss('unreadable');
  }

  const actions = (
    <>
      {!isFromNewer && (
        <Button small onClick={openCopy}>
          Open a copy with {plural(workspace.tools.length, 'tool')}
        </Button>
      )}
      <Button small icon={Download} onClick={() => downloadRecords(found)}>
        Download its records
      </Button>
      <Button small onClick={() => remove(workspace.id)}>
        Delete it
      </Button>
    </>
  );
  const cause = isFromNewer ? 'was saved by a newer Toolwright' : `has ${plural(unreadable.length, 'damaged record')}`;
  return (
    <Banner actions={actions} onDismiss={() => dismiss('unreadable')}>
      <strong>
        “{workspace.name}” {cause}.
      </strong>{' '}
      It has been left exactly as it is. {isFromNewer ? 'Update Toolwright to open it.' : 'The rest of it can be read.'}
    </Banner>
  );
}
