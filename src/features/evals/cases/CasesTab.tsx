import { FlaskConical } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { RunSide } from '../../../core/evals/summary';
import { useEnabledTools } from '../../../store/evals/cases';
import { useScreen, useSetScreen } from '../../../store/evals/screen';
import { useAppState } from '../../../store/hooks';
import { Button } from '../../../ui/Button';
import { EmptyState } from '../../../ui/notices';
import { CaseDetail } from './CaseDetail';
import { CaseTable } from './CaseTable';
import { CaseToolbar } from './CaseToolbar';
import styles from './cases.module.css';
import { matchesSearch, rowsOf } from './rows';
import { Uncovered } from './Uncovered';
import { useFaults } from './use-faults';

export function CasesTab({ viewed }: { viewed?: RunSide }): ReactNode {
  const cases = useAppState(({ workspace }) => workspace.cases);
  const tools = useEnabledTools();
  const filter = useScreen((screen) => screen.filter);
  const openCaseId = useScreen((screen) => screen.openCaseId);
  const setScreen = useSetScreen();
  const search = useScreen((screen) => screen.search);
  const faults = useFaults();

  const rows = useMemo(() => rowsOf(cases, tools, viewed), [cases, tools, viewed]);
  const open = rows.find(({ evalCase }) => evalCase.id === openCaseId);
  // A deleted case comes back only when its result is asked for.
  const listed = rows.filter(({ evalCase, since }) => (filter ? filter.caseIds.has(evalCase.id) : since !== 'deleted'));
  const shown = listed.filter(({ evalCase }) => matchesSearch(evalCase, search));

  function showAll(): void {
    setScreen({ filter: undefined, search: '' });
  }

  return (
    <div className={styles.tab} data-open={open !== undefined}>
      <div className={styles.list}>
        <CaseToolbar shown={shown} faults={faults} />
        {shown.length > 0 && <CaseTable rows={shown} faults={faults} viewed={viewed} />}
        {cases.length === 0 && shown.length === 0 && (
          <EmptyState icon={FlaskConical} title="Prove that your descriptions work">
            A case is a prompt and the calls it should lead to, in one reply or over a whole task. Add one here, import
            a file, or choose “Make this a test” in the playground. Then run them before and after each edit.
          </EmptyState>
        )}
        {cases.length > 0 && shown.length === 0 && (
          <EmptyState title="No case matches" actions={<Button onClick={showAll}>Show all cases</Button>} />
        )}
        <Uncovered />
      </div>
      {open && <CaseDetail key={open.evalCase.id} row={open} fault={faults.get(open.evalCase.id)} viewed={viewed} />}
    </div>
  );
}
