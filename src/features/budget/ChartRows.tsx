import type { ReactNode } from 'react';
import type { BudgetLine } from '../../core/budget/budget';
import { canDefer } from '../../core/budget/edits';
import { addsUnknownText, estimateContent } from '../../core/budget/estimate';
import { isCustomTool } from '../../core/claude/tool-fields';
import { formatCount } from '../../core/words';
import { useActions } from '../../store/hooks';
import { Badge } from '../../ui/Badge';
import { Checkbox } from '../../ui/controls';
import styles from './TokenChart.module.css';

interface Scale {
  /** The tokens of the longest bar. */
  readonly widest: number;
  readonly total: number;
}

export function FixedRow({ label, tokens, scale }: { label: string; tokens: number; scale: Scale }): ReactNode {
  return (
    <div className={styles.row}>
      <span className={styles.fixedLabel}>{label}</span>
      <span className={styles.bar}>
        <Segment part="fixed" tokens={tokens} scale={scale} />
      </span>
      <span className={styles.tokens}>{formatCount(tokens)}</span>
      <span className={styles.share}>{shareOf(tokens, scale)}</span>
    </div>
  );
}

interface ToolRowProps {
  line: BudgetLine;
  model: string;
  scale: Scale;
  isChosen: boolean;
  onChoose: (isChosen: boolean) => void;
}

export function ToolRow({ line, model, scale, isChosen, onChoose }: ToolRowProps): ReactNode {
  const { editBeside } = useActions();
  const { id, name, definition, tokens, isDeferred } = line;
  const isCustom = isCustomTool(definition);
  const isMore = addsUnknownText(definition);
  const described = Math.min(tokens, estimateContent(definition.description, model));
  return (
    <div className={styles.row} data-chosen={isChosen} data-deferred={isDeferred}>
      <Checkbox
        aria-label={`Choose ${name}`}
        checked={isChosen}
        disabled={!canDefer(definition)}
        title={canDefer(definition) ? undefined : 'This tool cannot be deferred.'}
        onValue={onChoose}
      />
      <span className={styles.label}>
        <button type="button" className={styles.name} title={`Edit ${name}`} onClick={() => editBeside(id)}>
          {name}
        </button>
        {isDeferred && (
          <Badge title="Paid only when a search finds it">{isCustom && `${formatCount(tokens)} `}deferred</Badge>
        )}
        {Boolean(definition.cache_control) && <Badge tone="accent">breakpoint</Badge>}
      </span>
      <span className={styles.bar} title={isCustom ? `About ${formatCount(described)} in the description` : undefined}>
        {isCustom && <Segment part="description" tokens={described} scale={scale} />}
        {!isMore && <Segment part="schema" tokens={tokens - described} scale={scale} />}
      </span>
      <span className={styles.tokens} title={isMore ? 'The API adds text of its own, of unknown length' : undefined}>
        {isDeferred ? 0 : `${formatCount(tokens)}${isMore ? '+' : ''}`}
      </span>
      <span className={styles.share}>{!isDeferred && shareOf(tokens, scale)}</span>
    </div>
  );
}

function Segment({ part, tokens, scale }: { part: string; tokens: number; scale: Scale }): ReactNode {
  return <span data-part={part} style={{ width: `${(tokens / scale.widest) * 100}%` }} />;
}

function shareOf(tokens: number, { total }: Scale): string {
  const percent = Math.round((tokens / total) * 100);
  return percent === 0 ? '<1%' : `${percent}%`;
}
