import { type ReactNode, useState } from 'react';
import type { RuleHelp } from '../../core/lint/catalogue';
import { tokenCeiling } from '../../core/lint/rules/team/token-ceiling';
import { LEVELS, type Level } from '../../core/workspace/levels';
import { labelOf } from '../../core/workspace/tools';
import { useActions, useApp, useAppState } from '../../store/hooks';
import { setRuleLevel } from '../../store/problems/fixing';
import { Field, Select, TextInput } from '../../ui/controls';
import styles from './dialogs.module.css';
import { useSetRules } from './use-set-rules';

const LABELS: Readonly<Record<Level, string>> = { off: 'Off', hint: 'Hint', warning: 'Warning', error: 'Error' };

/** A rule's level for the workspace, for the tool in hand, and for each tool that has its own. */
export function RuleSettings({ rule, toolId }: { rule: RuleHelp; toolId?: string }): ReactNode {
  const app = useApp();
  const { id, severity, isPolicy, isOptIn } = rule;
  const { tools, levels } = useAppState((state) => state.workspace);
  const selectedId = useAppState((state) => state.selectedId);
  const isCeiling = id === tokenCeiling.id;
  const isRejection = severity === 'error' && !isPolicy;
  const isSet = useSetRules().has(id);
  // Most such rules never warn. One that does is switched off by the bell beside its warning, and on again here.
  const [isShown] = useState(!isRejection || isSet);
  // Fixed, so that a tool does not vanish as its level is taken away.
  const [listed] = useState(() => {
    const inHand = isCeiling ? undefined : (toolId ?? selectedId);
    return new Set(tools.filter((tool) => tool.id === inHand || tool.levels[id]).map((tool) => tool.id));
  });
  if (!isShown) return null;

  return (
    <div role="group" aria-label="Settings of the rule" className={styles.levels}>
      {isCeiling && <Ceiling />}
      <LevelField
        label="Level in this workspace"
        unset={isRejection ? 'Default' : `Default (${isOptIn ? 'off' : severity})`}
        level={levels[id]}
        onLevel={(level) => setRuleLevel(app, id, level)}
      />
      {tools
        .filter((tool) => listed.has(tool.id))
        .map((tool) => (
          <LevelField
            key={tool.id}
            label={`For ${labelOf(tool)}`}
            unset="Same as the workspace"
            level={tool.levels[id]}
            onLevel={(level) => setRuleLevel(app, id, level, tool.id)}
          />
        ))}
      {isRejection && <p>This sets its warnings and hints. What the API would reject stays an error.</p>}
    </div>
  );
}

interface LevelFieldProps {
  label: string;
  /** What having no level means here. */
  unset: string;
  level?: Level;
  onLevel: (level: Level | undefined) => void;
}

function LevelField({ label, unset, level, onLevel }: LevelFieldProps): ReactNode {
  return (
    <Field label={label}>
      <Select
        value={level ?? ''}
        onValue={(value) => onLevel(LEVELS.find((each) => each === value))}
        options={Object.entries(LABELS)}
      >
        <option value="">{unset}</option>
      </Select>
    </Field>
  );
}

function Ceiling(): ReactNode {
  const { change } = useActions();
  const ceiling = useAppState(({ workspace }) => workspace.tokenCeiling);

  /** Only digits are taken, so what the field shows is always what is stored. */
  function onValue(text: string): void {
    const tokenCeiling = Number(text.replace(/\D/g, '').slice(0, 9)) || undefined;
    change('Set the token ceiling', (workspace) => ({ ...workspace, tokenCeiling }), { coalesce: 'token-ceiling' });
  }

  return (
    <Field label="Ceiling, in tokens">
      <TextInput inputMode="numeric" placeholder="None" value={ceiling ?? ''} onValue={onValue} />
    </Field>
  );
}
