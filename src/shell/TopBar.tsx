import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { ConnectionButton } from '../features/connection/ConnectionButton';
import { HostPicker } from '../features/connection/HostPicker';
import { ModelPicker } from '../features/connection/ModelPicker';
import { WorkspaceMenu } from '../features/workspaces/WorkspaceMenu';
import { useActions, useAppState } from '../store/hooks';
import type { View } from '../store/state';
import { Button } from '../ui/Button';
import { MOD_KEY } from '../ui/environment';
import styles from './TopBar.module.css';

const VIEWS: readonly { view: View; label: string }[] = [
  { view: 'design', label: 'Design' },
  { view: 'evals', label: 'Evals' },
  { view: 'budget', label: 'Overview' },
];

export function TopBar(): ReactNode {
  const current = useAppState((state) => state.view);
  const visit = useAppState((state) => state.visit);
  const { showView, openDialog } = useActions();
  return (
    <header className={styles.bar}>
      <div className={styles.identity}>
        <h1 className={styles.brand}>Toolwright</h1>
        <WorkspaceMenu />
      </div>
      <nav aria-label="Views" className={styles.views}>
        {VIEWS.map(({ view, label }) => (
          <button
            key={view}
            type="button"
            aria-current={view === current ? 'page' : undefined}
            onClick={() => showView(view)}
          >
            {label}
          </button>
        ))}
      </nav>
      <Button icon={Search} className={styles.search} onClick={() => openDialog({ kind: 'palette' })}>
        <span>Search or run a command</span>
        <kbd aria-hidden>{MOD_KEY} K</kbd>
      </Button>
      <div className={styles.connection}>
        <ModelPicker key={visit} />
        <HostPicker />
        <ConnectionButton />
      </div>
      <div className={styles.transfer}>
        <Button onClick={() => openDialog({ kind: 'import' })}>Import</Button>
        <Button variant="primary" onClick={() => openDialog({ kind: 'export' })}>
          Export
        </Button>
      </div>
    </header>
  );
}
