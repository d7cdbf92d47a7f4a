import type { ReactNode } from 'react';
import { allAtOnce } from '../../core/steps';
import { profileOf } from '../../core/wording/likeness';
import { findLookAlikes } from '../../core/wording/look-alikes';
import { definitionOf, labelOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useActions, useTool } from '../../store/hooks';
import type { DialogProps } from '../../store/state';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Notice } from '../../ui/notices';
import styles from './CompareDialog.module.css';
import { ToolSide } from './ToolSide';

export function CompareDialog({ toolIds }: DialogProps['compare']): ReactNode {
  const first = useTool(toolIds[0]);
  const second = useTool(toolIds[1]);
  const { closeDialog } = useActions();
  const footer = (
    <Button variant="primary" onClick={closeDialog}>
      Done
    </Button>
  );
  return (
    <Dialog title="Compare two tools" size="medium" onClose={closeDialog} footer={footer}>
      {first && second ? (
        <>
          <div role="status">
            <Verdict first={first} second={second} />
          </div>
          <div className={styles.sides} data-undo="workspace">
            <ToolSide tool={first} other={second} takesFocus />
            <ToolSide tool={second} other={first} />
          </div>
        </>
      ) : (
        <Notice>One of the two tools has been deleted. Undo that to compare them.</Notice>
      )}
    </Dialog>
  );
}

function Verdict({ first, second }: { first: ToolEntry; second: ToolEntry }): ReactNode {
  const definitions = [first, second].map(definitionOf).filter((definition) => definition !== undefined);
  if (definitions.length < 2) return <Notice>The JSON of one tool is broken. Open it and mend that first.</Notice>;
  if (!definitions.every(profileOf)) {
    return <Notice>Give both tools a description in English to have them compared.</Notice>;
  }
  if (allAtOnce(findLookAlikes(definitions)).length === 0) {
    return (
      <Notice tone="ok">The wording now tells them apart. An eval case for each will show whether Claude does.</Notice>
    );
  }
  return (
    <Notice tone="warning">
      They read alike, and neither says which to prefer. Add a sentence such as “For …, use {labelOf(second)} instead.”
    </Notice>
  );
}
