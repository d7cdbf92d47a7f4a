import { BellOff, ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { helpFor } from '../../core/lint/catalogue';
import { isRejection, type Problem } from '../../core/lint/report';
import { formatCount, plural } from '../../core/words';
import { labelOf } from '../../core/workspace/tools';
import { useActions, useApp, useAppState } from '../../store/hooks';
import { applyProblemFix, fixEach, setRuleLevel } from '../../store/problems/fixing';
import { Badge } from '../../ui/Badge';
import { LinkButton } from '../../ui/Button';
import { Menu, MenuItem } from '../../ui/Menu';
import { withCode } from '../../ui/with-code';
import styles from './ProblemsPanel.module.css';
import { type Group, namesOnPath } from './rows';

export function ProblemRow({ problem, isNested }: { problem: Problem; isNested: boolean }): ReactNode {
  const app = useApp();
  const { reveal, showPane, showView, openDialog } = app.actions;
  const { toolId, relatedToolId, rule, severity, message, path, range, fixes } = problem;
  const toolName = useAppState(({ workspace }) => {
    const tool = workspace.tools.find(({ id }) => id === toolId);
    return tool ? labelOf(tool) : 'request';
  });

  function goThere(): void {
    if (toolId) reveal(toolId, path, range);
    else if (['strict-limits', 'many-loaded-tools', 'token-ceiling'].includes(rule)) showView('budget');
    else showPane(path[0] === 'tools' ? 'tools' : 'playground');
  }

  return (
    <div className={styles.row} data-nested={isNested || undefined}>
      <button type="button" className={styles.main} onClick={goThere}>
        {!isNested && <Badge tone={severity}>{severity}</Badge>}
        <span className={styles.text}>
          <code>{[toolName, ...namesOnPath(path)].join(' › ')}</code> {withCode(message)}
        </span>
      </button>
      <div className={styles.actions}>
        {fixes.map((fix) => (
          <LinkButton key={fix.label} onClick={() => applyProblemFix(app, problem, fix)}>
            {fix.label}
          </LinkButton>
        ))}
        {toolId && relatedToolId && (
          <LinkButton onClick={() => openDialog({ kind: 'compare', toolIds: [toolId, relatedToolId] })}>
            Compare
          </LinkButton>
        )}
        {toolId && rule === 'deprecated-tool' && (
          <LinkButton onClick={() => app.actions.setEnabled([toolId], false)}>Switch it off</LinkButton>
        )}
        <RuleActions rule={rule} toolId={toolId} canMute={!isRejection(problem)} />
      </div>
    </div>
  );
}

export function GroupRow({ group, onToggle }: { group: Group; onToggle: (key: string) => void }): ReactNode {
  const app = useApp();
  const { key, problems, isOpen } = group;
  const { rule, severity, fixes, toolId } = problems[0] as Problem;
  const toolCount = new Set(problems.map((problem) => problem.toolId)).size;
  const label = fixes[0]?.label;
  const alike = problems.filter((problem) => problem.toolId && problem.fixes[0]?.label === label);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <div className={styles.row}>
      <button type="button" className={styles.main} aria-expanded={isOpen} onClick={() => onToggle(key)}>
        <Badge tone={severity}>{severity}</Badge>
        <span className={styles.text}>
          <Chevron aria-hidden className={styles.chevron} />
          {helpFor(rule)?.title}{' '}
          <span className={styles.count}>
            {plural(problems.length, 'time')} in {plural(toolCount, 'tool')}
          </span>
        </span>
      </button>
      <div className={styles.actions}>
        {label && alike.length > 1 && (
          <LinkButton onClick={() => void fixEach(app, alike, label)}>
            {label} ({formatCount(alike.length)})
          </LinkButton>
        )}
        <RuleActions rule={rule} toolId={toolCount === 1 ? toolId : undefined} canMute={!problems.some(isRejection)} />
      </div>
    </div>
  );
}

function RuleActions({ rule, toolId, canMute }: { rule: string; toolId?: string; canMute: boolean }): ReactNode {
  const app = useApp();
  const { openDialog } = useActions();
  return (
    <>
      <LinkButton className="muted" onClick={() => openDialog({ kind: 'rules', ruleId: rule, toolId })}>
        Why?
      </LinkButton>
      <span className={styles.mute}>
        {canMute && (
          <Menu
            variant="quiet"
            small
            icon={BellOff}
            aria-label={`Switch off ${rule}`}
            title="Switch off this rule"
            align="end"
          >
            {toolId && (
              <MenuItem onSelect={() => setRuleLevel(app, rule, 'off', toolId)}>Switch off for this tool</MenuItem>
            )}
            <MenuItem onSelect={() => setRuleLevel(app, rule, 'off')}>Switch off for the workspace</MenuItem>
          </Menu>
        )}
      </span>
    </>
  );
}
