import type { ReactNode } from 'react';
import { type Conversation, openCallsIn } from '../../core/run/conversation';
import { refusesChoice, withModel } from '../../core/run/settings';
import { type RequestSettings, TOOL_CHOICES } from '../../core/workspace/workspace';
import { useIsDryRun } from '../../store/hooks';
import { modelIdsOf, useModelList } from '../../store/models';
import { usePlayground, usePlaygroundActions } from '../../store/playground/hooks';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu';
import { ModelListStatus } from '../../widgets/ModelListStatus';
import { choiceOf, responderOf, timeOf } from './labels';
import { forceableNames } from './selectors';

export function CompareMenu({ conversation }: { conversation: Conversation }): ReactNode {
  const settings = conversation.turns[0]?.settings;
  return (
    <Menu variant="link" label="Compare with…">
      <OtherRuns conversation={conversation} />
      {settings && <Variants conversation={conversation} settings={settings} />}
    </Menu>
  );
}

const MOST_OTHER_RUNS = 5;

function OtherRuns({ conversation }: { conversation: Conversation }): ReactNode {
  const conversations = usePlayground((state) => state.conversations);
  const { showComparison } = usePlaygroundActions();
  const others = conversations
    .filter(({ id, turns }) => id !== conversation.id && turns[0]?.prompt === conversation.turns[0]?.prompt)
    .slice(0, MOST_OTHER_RUNS);
  if (others.length === 0) return null;

  const inOrder = (other: Conversation): [string, string] =>
    other.startedAt < conversation.startedAt ? [other.id, conversation.id] : [conversation.id, other.id];
  return (
    <>
      {others.map((other) => (
        <MenuItem key={other.id} detail={responderOf(other)} onSelect={() => showComparison(inOrder(other))}>
          {other.isRecorded ? 'The recorded run' : `The run of ${timeOf(other)}`}
        </MenuItem>
      ))}
      <MenuSeparator />
    </>
  );
}

function Variants({ conversation, settings }: { conversation: Conversation; settings: RequestSettings }): ReactNode {
  const list = useModelList();
  const isDryRun = useIsDryRun();
  const { compareWith } = usePlaygroundActions();

  const names = forceableNames(conversation.tools);
  const called = openCallsIn(conversation.turns[0]).map(({ name }) => name);
  const forcedTool = [settings.forcedTool, ...called, ...names].find((name) => names.includes(name)) ?? '';
  const choices = TOOL_CHOICES.filter((choice) => choice !== settings.toolChoice);
  const models = modelIdsOf(list).filter((model) => model !== settings.model);

  function item(label: string, variant: RequestSettings, whyNot: string | false): ReactNode {
    const refusal = refusesChoice(variant) && `${variant.model} refuses a forced tool_choice.`;
    return (
      <MenuItem
        key={label}
        detail={refusal && 'cannot be forced'}
        disabledBecause={whyNot || refusal}
        onSelect={() => void compareWith(variant)}
      >
        {label}
      </MenuItem>
    );
  }

  return (
    <>
      {choices.map((toolChoice) => {
        const variant = { ...settings, toolChoice, forcedTool, asksInstead: undefined };
        return item(
          `tool_choice ${choiceOf(variant)}`,
          variant,
          conversation.tools.length === 0 && 'This run had no tools.',
        );
      })}
      <MenuSeparator />
      <ModelListStatus />
      {isDryRun
        ? item('Another model', settings, 'Dry run answers the same for every model. Connect to compare them.')
        : models.map((model) => item(model, withModel(settings, model, list.models), false))}
    </>
  );
}
