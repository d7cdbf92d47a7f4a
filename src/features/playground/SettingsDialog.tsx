import { type ReactNode, useEffect, useState } from 'react';
import { API_LIMITS } from '../../core/claude/limits';
import { modelFacts } from '../../core/claude/models';
import { optionsOf } from '../../core/run/settings';
import { formatCount } from '../../core/words';
import { useApp, useAppState } from '../../store/hooks';
import { loadModels, useModelList } from '../../store/models';
import { MOST_TURNS } from '../../store/state';
import { Button } from '../../ui/Button';
import { Field, Select, TextArea, TextInput } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { Notice } from '../../ui/notices';
import { MockEditor } from './MockEditor';
import styles from './Playground.module.css';

export function SettingsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const app = useApp();
  const { updateSettings, setAutoRun } = app.actions;
  const settings = useAppState(({ workspace }) => workspace.settings);
  const problems = useAppState(({ report }) => report?.request);
  const { maxTurns } = useAppState((state) => state.autoRun);
  const offered = optionsOf(settings.model, useModelList().models);
  const facts = modelFacts(settings.model);

  // Only the endpoint can say what a model takes that our data lacks.
  useEffect(() => {
    if (!facts) void loadModels(app);
  }, [app, facts]);

  const footer = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog title="Request settings" size="medium" onClose={onClose} footer={footer}>
      <Field label="System prompt" help="The playground, evals and exports all use these settings.">
        <TextArea rows={3} data-autofocus value={settings.system} onValue={(system) => updateSettings({ system })} />
      </Field>
      <div className={styles.columns}>
        <CountField
          label="max_tokens"
          help={facts && `At most ${formatCount(facts.maxOutputTokens)}`}
          value={settings.maxTokens}
          onValue={(maxTokens) => updateSettings({ maxTokens })}
        />
        <OptionField
          label="Thinking"
          byDefault={facts && (facts.thinksByDefault ? 'on' : 'off')}
          options={offered.thinking}
          value={settings.thinking}
          onValue={(thinking) => updateSettings({ thinking })}
        />
        {settings.thinking === 'enabled' && (
          <CountField
            label="Thinking budget"
            help={`At least ${formatCount(API_LIMITS.minThinkingBudget)}`}
            value={settings.thinkingBudget ?? API_LIMITS.minThinkingBudget}
            onValue={(thinkingBudget) => updateSettings({ thinkingBudget })}
          />
        )}
        <OptionField
          label="Effort"
          byDefault={facts?.defaultEffort}
          options={offered.efforts}
          value={settings.effort}
          onValue={(effort) => updateSettings({ effort })}
        />
      </div>
      {problems
        ?.filter(({ severity }) => severity !== 'hint')
        .map(({ severity, message }) => (
          <Notice key={message} tone={severity}>
            {message}
          </Notice>
        ))}
      <MockEditor />
      <div className={styles.count}>
        <CountField
          label="Turns that a run may take by itself"
          help={`On mock results, or after pause_turn. At most ${MOST_TURNS}.`}
          value={maxTurns}
          onValue={(turns) => setAutoRun({ maxTurns: Math.min(turns, MOST_TURNS) })}
        />
      </div>
    </Dialog>
  );
}

interface CountFieldProps {
  label: string;
  help?: string;
  value: number;
  onValue: (value: number) => void;
}

/** Holds what is typed until it is a whole number above zero. */
function CountField({ label, help, value, onValue }: CountFieldProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const isCount = (text: string): boolean => /^[1-9]\d{0,8}$/.test(text.trim());
  const isInvalid = draft !== undefined && !isCount(draft);

  function type(text: string): void {
    setDraft(text);
    if (isCount(text)) onValue(Number(text));
  }

  return (
    <Field label={label} help={isInvalid ? 'Type a whole number above zero.' : help}>
      <TextInput
        mono
        inputMode="numeric"
        aria-invalid={isInvalid}
        value={draft ?? value}
        onValue={type}
        onBlur={() => setDraft(undefined)}
      />
    </Field>
  );
}

interface OptionFieldProps<Option> {
  label: string;
  byDefault?: string;
  options: readonly Option[];
  value?: Option;
  onValue: (value: Option | undefined) => void;
}

function OptionField<Option extends string>({
  label,
  byDefault,
  options,
  value,
  onValue,
}: OptionFieldProps<Option>): ReactNode {
  const hasNone = options.length === 0;
  return (
    <Field label={label} help={hasNone && 'This model has no such setting.'}>
      <Select
        disabled={hasNone && !value}
        value={value ?? ''}
        onValue={(chosen) => onValue(options.find((option) => option === chosen))}
      >
        <option value="">Default{byDefault && ` (${byDefault})`}</option>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
        {value && !options.includes(value) && (
          <option disabled value={value}>
            {value} (not for this model)
          </option>
        )}
      </Select>
    </Field>
  );
}
