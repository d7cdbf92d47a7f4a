import { Copy, Trash2, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { RunSide } from '../../../core/evals/summary';
import { useCaseActions } from '../../../store/evals/cases';
import { useSetScreen } from '../../../store/evals/screen';
import { Badge } from '../../../ui/Badge';
import { IconButton } from '../../../ui/Button';
import { Notice } from '../../../ui/notices';
import { PaneHeader } from '../../../ui/Pane';
import { CaseEditor } from './CaseEditor';
import { CaseResults } from './CaseResults';
import styles from './detail.module.css';
import type { CaseRow } from './rows';

export function CaseDetail({ row, fault, viewed }: { row: CaseRow; fault?: string; viewed?: RunSide }): ReactNode {
  const { evalCase, summary, since } = row;
  const { addCases, deleteCases } = useCaseActions();
  const setScreen = useSetScreen();
  const panel = useRef<HTMLElement>(null);

  useEffect(() => {
    // The table can be hundreds of rows long, so the keyboard is taken to the case and brought back.
    const opener = document.activeElement;
    (panel.current?.querySelector<HTMLElement>('[data-autofocus]') ?? panel.current)?.focus({ preventScroll: true });
    // In a narrow window the run's controls and results come first, and would leave the case no room.
    panel.current?.scrollIntoView({ block: 'nearest' });
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);

  const close = (): void => setScreen({ openCaseId: undefined });

  function remove(): void {
    deleteCases(new Set([evalCase.id]));
    close();
  }

  const actions = (
    <>
      <IconButton
        icon={Copy}
        label="Duplicate this case"
        onClick={() => setScreen({ openCaseId: addCases([evalCase])[0] })}
      />
      {since !== 'deleted' && <IconButton icon={Trash2} label="Delete this case" onClick={remove} />}
      <IconButton icon={X} label="Close this case" onClick={close} />
    </>
  );

  return (
    <section
      ref={panel}
      aria-label="Case"
      tabIndex={-1}
      className={styles.detail}
      onKeyDown={({ key, currentTarget }) =>
        key === 'Escape' && !currentTarget.querySelector(':popover-open') && close()
      }
    >
      <PaneHeader title="Case" actions={actions}>
        {evalCase.modelWritten && <Badge>Model-written</Badge>}
      </PaneHeader>
      <div className={styles.body}>
        {since === 'deleted' ? (
          <Notice>This case was deleted after the run. Duplicate it to have it back.</Notice>
        ) : (
          <CaseEditor evalCase={evalCase} fault={fault} />
        )}
        {viewed && summary && <CaseResults summary={summary} viewed={viewed} current={evalCase} since={since} />}
      </div>
    </section>
  );
}
