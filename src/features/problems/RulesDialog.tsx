import { BellOff, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CATALOGUE, helpFor, JSON_SYNTAX, levelIn, type RuleHelp } from '../../core/lint/catalogue';
import { useActions, useAppState } from '../../store/hooks';
import type { DialogProps } from '../../store/state';
import { FilterInput } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { TONE_ICONS } from '../../ui/notices';
import styles from './dialogs.module.css';
import { RuleDetail } from './RuleDetail';
import { useSetRules } from './use-set-rules';

export function RulesDialog({ ruleId, toolId }: DialogProps['rules']): ReactNode {
  const { closeDialog } = useActions();
  const [chosen, setChosen] = useState(helpFor(ruleId ?? '') ?? JSON_SYNTAX);
  const [filter, setFilter] = useState('');
  const set = useSetRules();
  // Fixed while the dialog is open, so that a rule does not jump away as its level is set.
  const [setAtFirst] = useState(() => [...set].flatMap((id) => helpFor(id) ?? []));

  const matches = ({ id, title, reason }: RuleHelp): boolean =>
    `${id} ${title} ${reason}`.toLowerCase().includes(filter.trim().toLowerCase());
  const groups = [
    { title: 'Set by you', rules: setAtFirst },
    ...CATALOGUE.map(({ title, rules }) => ({ title, rules: rules.filter((rule) => !setAtFirst.includes(rule)) })),
  ]
    .map(({ title, rules }) => ({ title, rules: rules.filter(matches) }))
    .filter(({ rules }) => rules.length > 0);

  return (
    <Dialog title="Rules" size="large" flush onClose={closeDialog}>
      <div className={styles.split}>
        <div className={styles.side}>
          <div className={styles.sideHead}>
            <FilterInput label="Filter the rules" data-autofocus value={filter} onValue={setFilter} />
          </div>
          <nav aria-label="Rules" className={styles.ruleList}>
            {groups.length === 0 && <p className={styles.groupTitle}>No rule matches. Try another word.</p>}
            {groups.map(({ title, rules }) => (
              <div key={title}>
                <h3 className={styles.groupTitle}>{title}</h3>
                {rules.map((rule) => (
                  <RuleLink
                    key={rule.id}
                    rule={rule}
                    isChosen={rule === chosen}
                    isSet={set.has(rule.id)}
                    onChoose={setChosen}
                  />
                ))}
              </div>
            ))}
          </nav>
        </div>
        <RuleDetail key={chosen.id} rule={chosen} toolId={toolId} />
      </div>
    </Dialog>
  );
}

interface RuleLinkProps {
  rule: RuleHelp;
  isChosen: boolean;
  isSet: boolean;
  onChoose: (rule: RuleHelp) => void;
}

/** Waits a frame, for the dialog to be open. */
function bringIntoView(element: HTMLElement | null): void {
  requestAnimationFrame(() => element?.scrollIntoView({ block: 'nearest' }));
}

function RuleLink({ rule, isChosen, isSet, onChoose }: RuleLinkProps): ReactNode {
  const level = useAppState(({ workspace }) => levelIn(workspace.levels, rule));
  const Icon = level === 'off' ? BellOff : TONE_ICONS[level];
  return (
    <button
      type="button"
      ref={isChosen ? bringIntoView : undefined}
      className={styles.item}
      data-tone={level === 'off' ? 'hint' : level}
      aria-current={isChosen || undefined}
      onClick={() => onChoose(rule)}
    >
      <Icon role="img" aria-label={level} />
      <span>{rule.title}</span>
      {isSet && <SlidersHorizontal role="img" aria-label="set by you" />}
    </button>
  );
}
