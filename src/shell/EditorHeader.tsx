import { Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { isRejection } from '../core/lint/report';
import { labelOf } from '../core/workspace/tools';
import { CallButtonSlot } from '../features/live/slots';
import { ToolMenu } from '../features/tool-list/ToolMenu';
import { useActions, useAppState, useTool } from '../store/hooks';
import { Badge } from '../ui/Badge';
import { IconButton } from '../ui/Button';
import { PaneHeader } from '../ui/Pane';
import styles from './layout.module.css';

export function EditorHeader({ toolId, children }: { toolId: string; children: ReactNode }): ReactNode {
  const tool = useTool(toolId);
  const isRejected = useAppState(({ report }) => report?.byTool.get(toolId)?.some(isRejection));
  const actions = (
    <>
      <CallButtonSlot toolId={toolId} />
      <UndoButtons />
      <ToolMenu toolId={toolId} />
      {children}
    </>
  );
  return (
    <PaneHeader title={<span className={styles.toolName}>{tool && labelOf(tool)}</span>} actions={actions}>
      {isRejected && <Badge tone="error">The API would reject this</Badge>}
      {tool?.enabled === false && <Badge title="Requests and exports leave this tool out.">Off</Badge>}
    </PaneHeader>
  );
}

function UndoButtons(): ReactNode {
  const past = useAppState((state) => state.undo.past.at(-1)?.label);
  const future = useAppState((state) => state.undo.future.at(-1)?.label);
  const { undo, redo } = useActions();
  return (
    <>
      <IconButton
        repeatable
        icon={Undo2}
        label="Undo"
        title={`Undo: ${past}`}
        disabledBecause={!past && 'Nothing to undo'}
        onClick={undo}
      />
      <IconButton
        repeatable
        icon={Redo2}
        label="Redo"
        title={`Redo: ${future}`}
        disabledBecause={!future && 'Nothing to redo'}
        onClick={redo}
      />
    </>
  );
}
