import { type ReactNode, useId } from 'react';
import { Group, Panel } from 'react-resizable-panels';
import { SourcePane } from '../features/project/slots';
import { useAppState } from '../store/hooks';
import { Divider } from './Divider';
import styles from './layout.module.css';

interface WithSourceProps {
  toolId: string;
  isShown: boolean;
  /** Otherwise it goes below. */
  isBeside?: boolean;
  children: ReactNode;
}

/** Shares a view's room with the tool's source. Showing and hiding that does not start the view afresh. */
export function WithSource({ toolId, isShown, isBeside, children }: WithSourceProps): ReactNode {
  const id = useId();
  if (!useAppState(({ workspace }) => workspace.project !== undefined)) return children;
  return (
    <Group orientation={isBeside ? 'horizontal' : 'vertical'} style={{ flex: '1 1 0' }}>
      <Panel id={`${id}view`} minSize={100} className={styles.fill}>
        {children}
      </Panel>
      {isShown && <Divider label="Resize the source" />}
      {isShown && (
        <Panel id={`${id}source`} defaultSize="45%" minSize={100} className={styles.fill}>
          <SourcePane toolId={toolId} />
        </Panel>
      )}
    </Group>
  );
}
