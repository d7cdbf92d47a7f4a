import { type ReactNode, useEffect } from 'react';
import { Panel, usePanelRef } from 'react-resizable-panels';
import type { Report } from '../core/lint/report';
import { memoize } from '../core/memoize';
import { useActions, useAppState } from '../store/hooks';
import type { DesignPane } from '../store/state';
import { ErrorBoundary } from '../ui/ErrorBoundary';
import { useIsNarrow } from '../ui/environment';
import { lazy } from '../ui/lazy';
import { Segmented } from '../ui/Segmented';
import { Divider } from './Divider';
import styles from './layout.module.css';
import { SizedGroup, SizedPanel } from './SizedPanel';
import { ToolEditor } from './ToolEditor';

const ToolList = lazy('The tool list', async () => (await import('../features/tool-list/ToolList')).ToolList, {
  placeholder: <div className={styles.sunken} />,
});
const Problems = lazy(
  'The Problems panel',
  async () => (await import('../features/problems/ProblemsPanel')).ProblemsPanel,
);
const Playground = lazy('The playground', async () => (await import('../features/playground/Playground')).Playground, {
  placeholder: <div className={styles.sunken} />,
});

const PANES: Readonly<Record<DesignPane, ReactNode>> = {
  tools: <ToolList />,
  editor: (
    <ErrorBoundary name="The editor">
      <ToolEditor />
    </ErrorBoundary>
  ),
  problems: <Problems />,
  playground: <Playground />,
};

const TABS: readonly { value: DesignPane; label: string }[] = [
  { value: 'tools', label: 'Tools' },
  { value: 'editor', label: 'Edit' },
  { value: 'problems', label: 'Problems' },
  { value: 'playground', label: 'Try' },
];

export function DesignView(): ReactNode {
  return useIsNarrow() ? <OnePane /> : <AllPanes />;
}

function OnePane(): ReactNode {
  const pane = useAppState((state) => state.narrowPane);
  const { showPane } = useActions();
  return (
    <div className={styles.fill}>
      <Segmented label="Pane" className={styles.paneTabs} value={pane} options={TABS} onValue={showPane} />
      <div key={pane} className={styles.narrowPane}>
        {PANES[pane]}
      </div>
    </div>
  );
}

function AllPanes(): ReactNode {
  const collapsed = useAppState((state) => state.collapsed);
  return (
    <SizedGroup>
      {!collapsed.includes('tools') && (
        <>
          <SizedPanel id="tools" defaultSize="13.75rem" minSize="12.5rem" maxSize={480}>
            {PANES.tools}
          </SizedPanel>
          <Divider label="Resize the tool list" />
        </>
      )}
      <Panel id="centre" minSize={360}>
        <SizedGroup orientation="vertical">
          <Panel id="editor" minSize={160} className={styles.fill}>
            {PANES.editor}
          </Panel>
          {!collapsed.includes('problems') && (
            <>
              <Divider label="Resize Problems" />
              <ProblemsSlot />
            </>
          )}
        </SizedGroup>
      </Panel>
      {!collapsed.includes('playground') && (
        <>
          <Divider label="Resize the playground" />
          <SizedPanel id="playground" defaultSize="23%" minSize="20rem">
            {PANES.playground}
          </SizedPanel>
        </>
      )}
    </SizedGroup>
  );
}

const PROBLEMS_HEIGHT = { header: '2.75rem', list: '11rem' };
/** JSON is broken and whole by turns while it is typed, and the panel must not flap. */
const SHRINK_AFTER_MS = 1500;

/** Until the user sizes it, Problems is only its header while it has nothing to list. */
function ProblemsSlot(): ReactNode {
  const panel = usePanelRef();
  const isEmpty = useAppState(({ report, panelSizes }) =>
    report && !panelSizes.problems ? isClean(report) : undefined,
  );
  useEffect(() => {
    if (isEmpty === undefined) return;
    const resize = (): void => panel.current?.resize(PROBLEMS_HEIGHT[isEmpty ? 'header' : 'list']);
    const timer = setTimeout(resize, isEmpty ? SHRINK_AFTER_MS : 0);
    return () => clearTimeout(timer);
  }, [isEmpty, panel]);
  return (
    <SizedPanel
      id="problems"
      panelRef={panel}
      defaultSize={PROBLEMS_HEIGHT[isEmpty === false ? 'list' : 'header']}
      minSize={PROBLEMS_HEIGHT.header}
    >
      {PANES.problems}
    </SizedPanel>
  );
}

const isClean = memoize(({ request, byTool }: Report) =>
  [request, ...byTool.values()].every(({ length }) => length === 0),
);
