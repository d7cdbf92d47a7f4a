import { BookOpen, CircleCheck, Ellipsis, Search, ShieldCheck, SlidersHorizontal, Wrench } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { safeFixOf } from '../../core/lint/fix-all';
import { countBySeverity, type Problem, SEVERITIES } from '../../core/lint/report';
import { toggled } from '../../core/toggled';
import { plural } from '../../core/words';
import { useActions, useApp, useAppState } from '../../store/hooks';
import { fixAllIn } from '../../store/problems/fixing';
import { Badge } from '../../ui/Badge';
import { Button } from '../../ui/Button';
import { Menu, MenuItem } from '../../ui/Menu';
import { Spinner } from '../../ui/notices';
import { Pane, PaneHeader } from '../../ui/Pane';
import { Segmented } from '../../ui/Segmented';
import { VirtualList } from '../../ui/VirtualList';
import { GroupRow, ProblemRow } from './ProblemRow';
import styles from './ProblemsPanel.module.css';
import { rowsOf } from './rows';
import { useSetRules } from './use-set-rules';

type Scope = 'tool' | 'all';

const SCOPES = [
  { value: 'tool', label: 'This tool' },
  { value: 'all', label: 'All tools' },
] as const;

export function ProblemsPanel(): ReactNode {
  const app = useApp();
  const [scope, setScope] = useState<Scope>('all');
  const [openKeys, setOpenKeys] = useState<ReadonlySet<string>>(new Set());
  const problems = useProblemsIn(scope);
  const rows = useMemo(() => rowsOf(problems ?? [], openKeys), [problems, openKeys]);
  const counts = countBySeverity(problems ?? []);
  const fixable = problems?.filter((problem) => problem.toolId && safeFixOf(problem)) ?? [];

  const toggle = (key: string): void => setOpenKeys(toggled(openKeys, [key], !openKeys.has(key)));

  const actions = (
    <>
      {fixable.length > 0 && (
        <Button
          small
          icon={Wrench}
          title={`Applies the ${plural(fixable.length, 'fix', 'fixes')} that keep the meaning`}
          onClick={() => void fixAllIn(app, fixable)}
        >
          Fix all
        </Button>
      )}
      <Segmented label="Show the problems of" value={scope} options={SCOPES} onValue={setScope} />
      <MoreMenu />
    </>
  );
  return (
    <Pane label="Problems" className={styles.panel}>
      <PaneHeader title="Problems" actions={actions}>
        {SEVERITIES.filter((severity) => counts[severity] > 0).map((severity) => (
          <Badge key={severity} tone={severity}>
            {plural(counts[severity], severity)}
          </Badge>
        ))}
        {rows.length === 0 && (
          <div className={styles.empty}>{problems ? <AllClear scope={scope} /> : <Spinner>Checking</Spinner>}</div>
        )}
      </PaneHeader>
      {rows.length > 0 && (
        <VirtualList label="Problems" items={rows} rowHeight={31} keyOf={(_, index) => index}>
          {(row) => ('group' in row ? <GroupRow group={row.group} onToggle={toggle} /> : <ProblemRow {...row} />)}
        </VirtualList>
      )}
    </Pane>
  );
}

/** The request's own problems show in both scopes. The list trails a keystroke, so it never holds one up. */
function useProblemsIn(scope: Scope): readonly Problem[] | undefined {
  const report = useDeferredValue(useAppState((state) => state.report));
  const onlyId = useAppState((state) => (scope === 'tool' ? state.selectedId : undefined));
  return useMemo(() => {
    if (!report) return undefined;
    const ofTools = onlyId ? (report.byTool.get(onlyId) ?? []) : [...report.byTool.values()].flat();
    return [...report.request, ...ofTools];
  }, [report, onlyId]);
}

function AllClear({ scope }: { scope: Scope }): ReactNode {
  const model = useAppState(({ workspace }) => workspace.settings.model);
  const hasTools = useAppState(({ workspace }) => workspace.tools.length > 0);
  if (!hasTools) return 'Add or import a tool, and its problems will show here.';
  return (
    <>
      <CircleCheck aria-hidden className={styles.clear} />
      <span>
        No problems in {scope === 'tool' ? 'this tool' : 'any tool'} for {model}.
      </span>
    </>
  );
}

function MoreMenu(): ReactNode {
  const { openDialog } = useActions();
  return (
    <Menu variant="quiet" small icon={Ellipsis} aria-label="More about problems" align="end">
      <MenuItem icon={Search} onSelect={() => openDialog({ kind: 'api-error' })}>
        Find the cause of an API error…
      </MenuItem>
      <MenuItem icon={ShieldCheck} onSelect={() => openDialog({ kind: 'make-strict' })}>
        Make tools strict…
      </MenuItem>
      <MenuItem icon={BookOpen} onSelect={() => openDialog({ kind: 'rules' })}>
        Browse the rules…
      </MenuItem>
      <SetRulesItem />
    </Menu>
  );
}

function SetRulesItem(): ReactNode {
  const { openDialog } = useActions();
  const set = useSetRules();
  const [ruleId] = set;
  return (
    <MenuItem
      icon={SlidersHorizontal}
      detail={set.size}
      disabledBecause={!ruleId && 'Every rule is at its own level.'}
      onSelect={() => openDialog({ kind: 'rules', ruleId })}
    >
      Rules that you have set
    </MenuItem>
  );
}
