import { type ReactNode, useCallback, useState } from 'react';
import type { App } from '../store/app';
import styles from './overlays.module.css';
import { isTextField } from './text-field';
import { type Listen, useWindowEvents } from './window-events';

/** Files dropped anywhere, and text pasted outside a field, go to Import, and a folder opens as a project. An open dialog handles its own. */
export function DropTarget(): ReactNode {
  const [isOver, setIsOver] = useState(false);

  const subscribe = useCallback((on: Listen, { store, actions }: App) => {
    const isFree = (): boolean => !store.getState().dialog;
    const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

    on('dragover', (event) => {
      if (!hasFiles(event)) return;
      // Otherwise the browser leaves the page to show the file.
      event.preventDefault();
      setIsOver(isFree());
    });
    on('dragleave', (event) => event.relatedTarget ?? setIsOver(false));
    on('drop', (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setIsOver(false);
      const entries = [...(event.dataTransfer?.items ?? [])].map((item) => item.webkitGetAsEntry());
      const folder = entries.find((entry) => entry?.isDirectory);
      const { dialog } = store.getState();
      if (folder && (!dialog || ['import', 'open-project'].includes(dialog.kind))) {
        actions.openDialog({ kind: 'open-project', folder });
      } else if (!dialog || dialog.kind === 'open-project') {
        actions.openDialog({ kind: 'import', files: [...(event.dataTransfer?.files ?? [])] });
      }
    });
    on('paste', (event) => {
      const text = event.clipboardData?.getData('text/plain');
      if (text?.trim() && isFree() && !isTextField(event.target)) actions.openDialog({ kind: 'import', text });
    });
  }, []);
  useWindowEvents(subscribe);

  return isOver && <div className={styles.drop}>Drop tools, eval cases or a project’s folder</div>;
}
