import { type ReactNode, useState } from 'react';
import { type Action, fewerTokens, type Item } from '../../core/advice/action';
import { tokensOfItems } from '../../core/advice/cost-actions';
import { withItem } from '../../core/advice/workspace';
import { asString } from '../../core/document/json';
import { toggled } from '../../core/toggled';
import { formatCount, plural } from '../../core/words';
import { definitionOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useApp, useAppState } from '../../store/hooks';
import { Button } from '../../ui/Button';
import { Checkbox } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { DiffView } from '../../ui/DiffView';
import { Notice } from '../../ui/notices';
import { VirtualList } from '../../ui/VirtualList';
import styles from './FirstActions.module.css';
import { takeAction } from './take-action';

export interface Review {
  readonly action: Action;
  readonly basis: readonly ToolEntry[];
}

/** Shows what an action would do to each tool, and takes it for those that stay ticked. */
export function ReviewDialog({
  action,
  basis,
  verb,
  onClose,
}: Review & { verb: string; onClose: () => void }): ReactNode {
  const app = useApp();
  const [tools] = useState(() => new Map(basis.map((tool) => [tool.id, tool])));
  const [chosen, setChosen] = useState<ReadonlySet<string>>(() => new Set(action.items.map(({ toolId }) => toolId)));
  const isStale = useAppState(({ workspace }) => workspace.tools !== basis);
  const items = action.items.filter(({ toolId }) => chosen.has(toolId));
  const isSized = items.some(({ tokens }) => tokens);

  function take(): void {
    const title = action.kind === 'fix' ? action.title : verb;
    onClose();
    void takeAction(app, basis, { ...action, title }, items);
  }

  const footer = (
    <>
      <span role="status" className={styles.sum}>
        {isSized && `About ${fewerTokens(tokensOfItems(items) - (action.addedTokens ?? 0))}`}
      </span>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        data-autofocus
        disabledBecause={(isStale && 'The tools have changed.') || (items.length === 0 && 'Tick a tool first.')}
        onClick={take}
      >
        {action.kind === 'fix' ? 'Change' : verb} {plural(items.length, 'tool')}
      </Button>
    </>
  );

  return (
    <Dialog title={action.title} size="large" flush footer={footer} onClose={onClose}>
      <div className={styles.review}>
        <div className={styles.intro}>
          {isStale && <Notice tone="warning">The tools have changed since. Close this and review them again.</Notice>}
          <p>{action.detail}</p>
          {action.caveat && <Notice>{action.caveat}</Notice>}
          <Checkbox
            checked={items.length === action.items.length}
            onValue={(isOn) => setChosen(new Set(isOn ? action.items.map(({ toolId }) => toolId) : []))}
          >
            Select all
          </Checkbox>
        </div>
        <VirtualList label="Tools to change" items={action.items} rowHeight={56} keyOf={({ toolId }) => toolId}>
          {(item) => (
            <div className={styles.item}>
              <div className={styles.heading}>
                <Checkbox
                  checked={chosen.has(item.toolId)}
                  onValue={(isOn) => setChosen(toggled(chosen, [item.toolId], isOn))}
                >
                  <code>{item.name}</code>
                </Checkbox>
                {Boolean(item.tokens) && <span>{formatCount(item.tokens ?? 0)} tokens</span>}
              </div>
              <Preview item={item} tool={tools.get(item.toolId)} />
            </div>
          )}
        </VirtualList>
      </div>
    </Dialog>
  );
}

function Preview({ item, tool }: { item: Item; tool?: ToolEntry }): ReactNode {
  if (!tool) return null;
  if (!item.fixes) return <p className={styles.excerpt}>{asString(definitionOf(tool)?.description)}</p>;
  return <DiffView label={`Changes to ${item.name}`} before={inLines(tool)} after={inLines(withItem(tool, item))} />;
}

/** A description's own lines are broken out, or a change to their margins could not be seen. */
const inLines = ({ text }: ToolEntry): string =>
  text.replace(/\\./g, (escape) => (escape === '\\n' ? '\\n\n' : escape));
