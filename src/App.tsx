import type { ReactNode } from 'react';
import { ServerNoticesSlot } from './features/live/slots';
import { ProjectSlot } from './features/project/slots';
import { StorageBanner } from './features/workspaces/StorageBanner';
import styles from './shell/App.module.css';
import { DesignView } from './shell/DesignView';
import { DialogHost } from './shell/DialogHost';
import { DropTarget } from './shell/DropTarget';
import { FullView } from './shell/FullView';
import { guardFocus } from './shell/focus';
import { guardRepeatedClicks } from './shell/repeated-clicks';
import { StatusBar } from './shell/StatusBar';
import { runShortcuts } from './shell/shortcuts';
import { ToastHost } from './shell/ToastHost';
import { TopBar } from './shell/TopBar';
import { useChecking } from './shell/use-checking';
import { useSharedLink } from './shell/use-shared-link';
import { useViewHistory } from './shell/use-view-history';
import { useWindowEvents } from './shell/window-events';
import { useAppState } from './store/hooks';
import { ErrorBoundary } from './ui/ErrorBoundary';

export function App(): ReactNode {
  const view = useAppState((state) => state.view);
  const visit = useAppState((state) => state.visit);
  // In this order, so that a stray click reaches nothing, and a key ends the last reveal before it asks for a new one.
  useWindowEvents(guardRepeatedClicks);
  useWindowEvents(guardFocus);
  useWindowEvents(runShortcuts);
  useViewHistory(view);
  useChecking();
  useSharedLink();
  return (
    <div className={styles.app}>
      <ErrorBoundary name="The top bar">
        <TopBar />
      </ErrorBoundary>
      <main className={styles.main}>
        <StorageBanner />
        <ProjectSlot />
        <ServerNoticesSlot />
        <div key={visit} className={styles.view}>
          {view === 'design' ? <DesignView /> : <FullView view={view} />}
        </div>
      </main>
      <ErrorBoundary name="The status bar">
        <StatusBar />
      </ErrorBoundary>
      <DialogHost />
      <DropTarget />
      <ToastHost />
    </div>
  );
}
