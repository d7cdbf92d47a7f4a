import { FileUp, GitCompareArrows } from 'lucide-react';
import { type DragEvent, type ReactNode, useMemo, useState } from 'react';
import { toolsToCompare } from '../../core/diff/inputs';
import { originsOf } from '../../core/diff/origins';
import { runTitle } from '../../core/evals/run-names';
import { requestsToCheck } from '../../core/formats/subjects';
import { textOfFile } from '../../core/formats/text/decode';
import { type Subject, subjectOf } from '../../core/lint/target';
import { importedOf } from '../../core/project/imported';
import { readText } from '../../core/project/read-text';
import { messageOf } from '../../core/words';
import type { Workspace } from '../../core/workspace/workspace';
import { useRunsState } from '../../store/evals/runs';
import { useActions, useAppState } from '../../store/hooks';
import { Select } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { FileButton } from '../../ui/FileButton';
import { EmptyState, Notice } from '../../ui/notices';
import styles from './changes.module.css';
import { type Base, Report } from './Report';

const FILE = 'file';

export function ChangesDialog(): ReactNode {
  const { closeDialog } = useActions();
  const workspace = useAppState((state) => state.workspace);
  const records = useRunsState((state) => state.records);
  const [file, setFile] = useState<Base>();
  const [chosenId, choose] = useState<string>();
  const [failure, setFailure] = useState<string>();

  const bases = useMemo(() => {
    const runs = (records ?? []).map(({ run }) => ({
      id: run.id,
      label: runTitle(run),
      tools: run.tools.map(subjectOf),
      idsLast: true,
    }));
    return [...originBase(workspace), ...runs, ...(file ? [file] : [])];
  }, [workspace, records, file]);
  const base = bases.find(({ id }) => id === chosenId) ?? bases[0];

  async function open(opened: File | undefined): Promise<void> {
    if (!opened) return;
    try {
      setFile({ id: FILE, label: opened.name, tools: await toolsIn(opened) });
      choose(FILE);
      setFailure(undefined);
    } catch (error) {
      setFailure(`${opened.name}: ${messageOf(error)}`);
    }
  }

  function onDrop(event: DragEvent): void {
    event.preventDefault();
    void open(event.dataTransfer.files[0]);
  }

  return (
    <Dialog title="What changed" size="large" onClose={closeDialog}>
      <div className={styles.body} onDragOver={(event) => event.preventDefault()} onDrop={onDrop}>
        <div className={styles.bar}>
          {base && (
            <label>
              Since
              <Select
                data-autofocus
                value={base.id}
                onValue={choose}
                options={bases.map(({ id, label }) => [id, label])}
              />
            </label>
          )}
          <FileButton icon={FileUp} onFiles={([chosen]) => void open(chosen)}>
            Compare with a file…
          </FileButton>
        </div>
        {failure && <Notice tone="error">{failure}</Notice>}
        {base ? (
          <Report key={base.id} base={base} workspace={workspace} />
        ) : (
          <EmptyState icon={GitCompareArrows} title="Nothing to compare with yet">
            Drop an earlier version of these tools here. Imports and eval runs will be offered too.
          </EmptyState>
        )}
      </div>
    </Dialog>
  );
}

function originBase(workspace: Workspace): Base[] {
  const tools = originsOf(workspace);
  const kinds = new Set(workspace.tools.map(({ origin }) => origin?.kind));
  const label = kinds.has('source') ? 'Its files' : kinds.has('server') ? "The server's list" : 'The import';
  return tools.length > 0 ? [{ id: 'origin', label, tools, idsLast: true }] : [];
}

async function toolsIn(file: File): Promise<Subject[]> {
  const reading = await readText(await textOfFile(file), { fileName: file.name });
  return toolsToCompare(requestsToCheck(importedOf(reading)));
}
