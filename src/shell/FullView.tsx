import type { ReactNode } from 'react';
import { Panel } from 'react-resizable-panels';
import { useAppState } from '../store/hooks';
import { ErrorBoundary } from '../ui/ErrorBoundary';
import { useIsNarrow } from '../ui/environment';
import { lazy } from '../ui/lazy';
import { Divider } from './Divider';
import styles from './layout.module.css';
import { SizedGroup, SizedPanel } from './SizedPanel';
import { SideEditor } from './ToolEditor';

const Evals = lazy('Evals', async () => (await import('../features/evals/EvalsView')).EvalsView);
const Overview = lazy('The overview', async () => (await import('../features/overview/OverviewView')).OverviewView);

/** Evals or Overview. A tool's form can open beside either, so that an edit and its effect share the screen. */
export function FullView({ view }: { view: 'evals' | 'budget' }): ReactNode {
  const isEditing = useAppState((state) => state.editingBeside && state.selectedId !== undefined);
  const isNarrow = useIsNarrow();
  const editor = (
    <ErrorBoundary name="The editor">
      <SideEditor />
    </ErrorBoundary>
  );
  if (isEditing && isNarrow) return editor;
  return (
    <SizedGroup>
      <Panel id="view" minSize={isNarrow ? 0 : 480} className={styles.fill}>
        {view === 'evals' ? <Evals /> : <Overview />}
      </Panel>
      {isEditing && (
        <>
          <Divider label="Resize the form" />
          <SizedPanel id="side-editor" defaultSize={440} minSize={340}>
            {editor}
          </SizedPanel>
        </>
      )}
    </SizedGroup>
  );
}
