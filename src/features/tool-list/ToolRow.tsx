import { type DragEvent, memo, type ReactNode, useState } from 'react';
import { estimateTool } from '../../core/budget/estimate';
import { builtinOf } from '../../core/claude/builtins';
import { worstSeverity } from '../../core/lint/report';
import { formatCount, plural } from '../../core/words';
import { definitionOf, labelOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useApp, useAppState, useProblems } from '../../store/hooks';
import { useSettled } from '../../store/long-work';
import { Badge } from '../../ui/Badge';
import { ClippedName } from '../../ui/ClippedName';
import { Checkbox } from '../../ui/controls';
import { lazy } from '../../ui/lazy';
import { TONE_ICONS } from '../../ui/notices';
import styles from './ToolList.module.css';

const EditedMark = lazy('The mark of edits', async () => (await import('./EditedMark')).EditedMark);

const DRAG_TYPE = 'application/x-toolwright-tool';

function summaryOf(tool: ToolEntry, model: string): string {
  const definition = definitionOf(tool);
  if (!definition) return 'broken JSON';
  const builtin = builtinOf(definition);
  const place = tool.origin?.place;
  return [
    // There is room for the place or the size.
    (place && `${place.file.split('/').at(-1)}:${place.line}`) ??
      (builtin ? `${builtin.side} tool` : `~${formatCount(estimateTool(definition, model))} tokens`),
    tool.unread?.length && 'partly read',
    definition.strict === true && 'strict',
    definition.defer_loading === true && 'deferred',
    definition.cache_control && 'cached',
    !tool.enabled && 'off',
  ]
    .filter(Boolean)
    .join(' · ');
}

interface ToolRowProps {
  tool: ToolEntry;
  isSelected: boolean;
  /** The list is one stop for Tab, however long it is. The arrow keys move within it. */
  isTabStop: boolean;
  keepsEnd: boolean;
}

export const ToolRow = memo(function ToolRow({ tool, isSelected, isTabStop, keepsEnd }: ToolRowProps): ReactNode {
  const { store, actions } = useApp();
  const model = useAppState((state) => state.workspace.settings.model);
  const [isDropTarget, setIsDropTarget] = useState(false);
  const settled = useSettled(tool);
  const link = useAppState((state) => state.workspace.project);
  const label = labelOf(tool);
  const tabIndex = isTabStop ? 0 : -1;

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer.types.includes(DRAG_TYPE)) return;
    event.preventDefault();
    setIsDropTarget(true);
  }

  function onDrop(event: DragEvent): void {
    setIsDropTarget(false);
    actions.moveTool(event.dataTransfer.getData(DRAG_TYPE), store.getState().workspace.tools.indexOf(tool));
  }

  function open(): void {
    actions.select(tool.id);
    actions.showPane('editor');
  }

  return (
    <div
      className={styles.row}
      data-off={!tool.enabled || undefined}
      data-drop-target={isDropTarget || undefined}
      draggable
      onDragStart={(event) => event.dataTransfer.setData(DRAG_TYPE, tool.id)}
      onDragOver={onDragOver}
      onDragLeave={() => setIsDropTarget(false)}
      onDrop={onDrop}
    >
      <Checkbox
        className={styles.switch}
        aria-label={`Include ${label} in requests`}
        title="Include in requests"
        tabIndex={tabIndex}
        checked={tool.enabled}
        onValue={(enabled) => actions.setEnabled([tool.id], enabled)}
      />
      <button
        type="button"
        className={styles.open}
        aria-current={isSelected || undefined}
        tabIndex={tabIndex}
        onClick={open}
      >
        <ClippedName
          name={label}
          keepsEnd={keepsEnd}
          className={styles.name}
          title={[label, tool.origin?.place?.file].filter(Boolean).join('\n')}
        />
        {link && <EditedMark tool={settled} link={link} className={styles.edited} />}
        {/* A line number that is cut short would name another line. */}
        <ClippedName
          name={summaryOf(settled, model)}
          keepsEnd={Boolean(tool.origin?.place)}
          className={styles.summary}
        />
        <ProblemCount toolId={tool.id} />
      </button>
    </div>
  );
});

function ProblemCount({ toolId }: { toolId: string }): ReactNode {
  const problems = useProblems(toolId);
  const severity = worstSeverity(problems);
  if (!severity) return null;
  const count = problems.filter((problem) => problem.severity === severity).length;
  const label = plural(count, severity);
  return (
    <Badge
      tone={severity}
      icon={TONE_ICONS[severity]}
      className={styles.count}
      role="img"
      aria-label={label}
      title={label}
    >
      {count}
    </Badge>
  );
}
