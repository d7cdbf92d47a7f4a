import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { FORCED_CHOICE_MODEL } from '../../core/claude/models';
import { refusesChoice } from '../../core/run/settings';
import { instructionOf } from '../../core/workspace/request';
import { labelOf } from '../../core/workspace/tools';
import { type RequestSettings, TOOL_CHOICES, type ToolChoiceType } from '../../core/workspace/workspace';
import { useActions, useApp, useAppState } from '../../store/hooks';
import { chooseModel } from '../../store/models';
import { LinkButton } from '../../ui/Button';
import { Checkbox, Select } from '../../ui/controls';
import { Notice } from '../../ui/notices';
import { Segmented } from '../../ui/Segmented';
import styles from './Playground.module.css';
import { forceableNames } from './selectors';

const MEANINGS: Readonly<Record<ToolChoiceType, string>> = {
  auto: 'The model decides whether to call a tool.',
  any: 'The model must call one of the tools.',
  tool: 'The model must call the tool that you pick.',
  none: 'The model sees the tools but may not call them.',
};
const OPTIONS = TOOL_CHOICES.map((value) => ({ value, label: value, title: MEANINGS[value] }));

export function ChoiceBar(): ReactNode {
  const { store, actions } = useApp();
  const settings = useAppState(({ workspace }) => workspace.settings);
  const { answersWithMocks, maxTurns } = useAppState((state) => state.autoRun);
  const instruction = instructionOf(settings);
  const allowsNoCall = settings.toolChoice === 'none';

  function choose(toolChoice: ToolChoiceType): void {
    if (toolChoice !== 'tool') return actions.updateSettings({ toolChoice, asksInstead: undefined });
    const { workspace, selectedId } = store.getState();
    const names = forceableNames(workspace.tools);
    const selected = workspace.tools.filter(({ id }) => id === selectedId).map(labelOf);
    const forcedTool = [settings.forcedTool, ...selected, ...names].find((name) => names.includes(name)) ?? '';
    actions.updateSettings({ toolChoice, forcedTool, asksInstead: undefined });
  }

  return (
    <div className={styles.choiceBar}>
      <div className={styles.row}>
        <code aria-hidden className={styles.muted}>
          tool_choice
        </code>
        <Segmented label="tool_choice" value={settings.toolChoice} options={OPTIONS} onValue={choose} />
      </div>
      {settings.toolChoice === 'tool' && <ForcedTool name={settings.forcedTool} />}
      {instruction && (
        <p role="status" className={styles.muted}>
          Sent as <code>auto</code>, with “{instruction}” after each prompt.{' '}
          <LinkButton onClick={() => actions.updateSettings({ asksInstead: undefined })}>Force it instead</LinkButton>
        </p>
      )}
      <div className={styles.row}>
        <Checkbox
          checked={settings.disableParallel && !allowsNoCall}
          disabled={allowsNoCall}
          title={allowsNoCall ? 'The API refuses this with tool_choice none.' : 'Sends disable_parallel_tool_use.'}
          onValue={(disableParallel) => actions.updateSettings({ disableParallel })}
        >
          One call at a time
        </Checkbox>
        <Checkbox
          checked={answersWithMocks}
          title="Answers calls with their tools' mock results and carries on by itself."
          onValue={(checked) => actions.setAutoRun({ answersWithMocks: checked })}
        >
          Run on mocks{answersWithMocks && <span className={styles.muted}>up to {maxTurns} turns</span>}
        </Checkbox>
      </div>
      {refusesChoice(settings) && <RefusedChoice settings={settings} />}
    </div>
  );
}

function ForcedTool({ name }: { name: string }): ReactNode {
  const names = useAppState(useShallow(({ workspace }) => forceableNames(workspace.tools)));
  const { updateSettings } = useActions();
  return (
    <Select
      mono
      aria-label="Tool to force"
      className={styles.fullWidth}
      value={name}
      onValue={(forcedTool) => updateSettings({ forcedTool })}
      options={names}
    >
      {!names.includes(name) && <option value={name}>{name ? `${name} (off or gone)` : 'Pick a tool'}</option>}
    </Select>
  );
}

function RefusedChoice({ settings }: { settings: RequestSettings }): ReactNode {
  const app = useApp();
  return (
    <Notice tone="warning" role="status">
      <p>{settings.model} refuses a forced tool_choice.</p>
      <div className={styles.row}>
        <LinkButton onClick={() => chooseModel(app, FORCED_CHOICE_MODEL)}>Use {FORCED_CHOICE_MODEL}</LinkButton>
        <LinkButton onClick={() => app.actions.updateSettings({ asksInstead: true })}>
          Use auto with an instruction
        </LinkButton>
      </div>
    </Notice>
  );
}
