import { type DragEvent, type ReactNode, useEffect } from 'react';
import { useStore } from 'zustand';
import { importCases } from '../../store/evals/import-cases';
import { useApp } from '../../store/hooks';
import type { DialogProps } from '../../store/state';
import { DRAFT, EMPTY_DRAFT } from './draft';
import { readFiles, readPasted } from './inputs';
import { Preview } from './Preview';
import { SourceStep } from './SourceStep';
import { useReading } from './use-reading';

export function ImportDialog({ files, text, link }: DialogProps['import']): ReactNode {
  const app = useApp();
  const { closeDialog } = app.actions;
  const { inputs, isBusy, read, reset } = useReading();
  const drafts = app.part(DRAFT);
  const draft = useStore(drafts);

  useEffect(() => {
    if (files?.length) read(() => readFiles(files, {}));
    else if (text) read(() => readPasted(text, {}));
    if (files?.length || text) drafts.setState({ kind: 'text', ...(text && { pasted: text, from: undefined }) });
  }, [files, text, read, drafts]);

  // It leaves the draft alone, which may hold text that the user had pasted.
  useEffect(() => link && read(() => readPasted(link.hash, {})), [link, read]);

  useEffect(() => {
    if (inputs.length === 0 || !inputs.every(({ cases }) => cases)) return;
    app.actions.closeDialog();
    drafts.setState(EMPTY_DRAFT, true);
    importCases(
      app,
      inputs.flatMap(({ cases = [] }) => cases),
    );
  }, [app, inputs, drafts]);

  const isFromAddress = link && inputs.some((input) => input.isLink);
  const isPreview = inputs.some((input) => input.imported);

  function onDrop(event: DragEvent): void {
    const dropped = [...event.dataTransfer.files];
    if (dropped.length === 0) return;
    const earlier = isPreview ? inputs : [];
    // The earlier files are read again, since they may refer to the new ones.
    const all = [...earlier.flatMap((input) => input.files ?? []), ...dropped];
    const others = earlier.filter(({ kind }) => kind !== 'file');
    read(async () => [...others, ...(await readFiles([...new Set(all)], { from: draft.from }))]);
  }

  return (
    <div onDrop={onDrop}>
      {isPreview ? (
        <Preview
          inputs={inputs}
          onBack={reset}
          onDone={() => isFromAddress || drafts.setState(EMPTY_DRAFT, true)}
          onClose={closeDialog}
        />
      ) : (
        <SourceStep
          draft={draft}
          failures={inputs}
          isBusy={isBusy}
          read={read}
          onChange={(patch) => {
            reset();
            drafts.setState(patch);
          }}
          onClose={closeDialog}
        />
      )}
    </div>
  );
}
