import { Keyboard, type LucideIcon, PanelBottom, PanelLeft, PanelRight } from 'lucide-react';
import { type ReactNode } from 'react';
import { STRICT_LIMITS } from '../core/claude/limits';
import { formatCount, plural } from '../core/words';
import { ServerStatusSlot } from '../features/live/slots';
import { SaveStatus } from '../features/workspaces/SaveStatus';
import { useActions, useAppState } from '../store/hooks';
import type { SidePane } from '../store/state';
import { useTotals } from '../store/totals';
import { IconButton } from '../ui/Button';
import styles from './StatusBar.module.css';

const TOGGLES: readonly { pane: SidePane; label: string; icon: LucideIcon }[] = [
  { pane: 'tools', label: 'Tool list pane', icon: PanelLeft },
  { pane: 'problems', label: 'Problems pane', icon: PanelBottom },
  { pane: 'playground', label: 'Playground pane', icon: PanelRight },
];

export function StatusBar(): ReactNode {
  const collapsed = useAppState((state) => state.collapsed);
  const isDesign = useAppState((state) => state.view === 'design');
  const { togglePane, openDialog } = useActions();
  return (
    <footer className={styles.bar}>
      <SaveStatus />
      <ServerStatusSlot />
      <Totals />
      <div className={styles.end}>
        {isDesign &&
          TOGGLES.map(({ pane, label, icon }) => (
            <IconButton
              key={pane}
              icon={icon}
              label={label}
              aria-pressed={!collapsed.includes(pane)}
              onClick={() => togglePane(pane)}
            />
          ))}
        <IconButton icon={Keyboard} label="Keyboard shortcuts" onClick={() => openDialog({ kind: 'shortcuts' })} />
      </div>
    </footer>
  );
}

function Totals(): ReactNode {
  const totals = useTotals();
  const { showView } = useActions();
  if (!totals) return null;
  const { all, enabled, tokens, tools, optional, unions } = totals;
  return (
    <>
      <span className={styles.wide}>
        {formatCount(enabled)} of {plural(all, 'tool')} on
      </span>
      <button
        type="button"
        className={styles.link}
        title="An estimate. Opens the overview."
        onClick={() => showView('budget')}
      >
        ~{formatCount(tokens)} tokens<span className={styles.wide}> per request</span>
      </button>
      {tools > 0 && (
        <span className={styles.wide}>
          Strict: {tools}/{STRICT_LIMITS.tools} tools · {optional}/{STRICT_LIMITS.optional} optional · {unions}/
          {STRICT_LIMITS.unions} unions
        </span>
      )}
    </>
  );
}
