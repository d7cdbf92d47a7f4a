import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Conversation, openCallsIn, type Turn } from '../../core/run/conversation';
import type { ToolCall } from '../../core/run/reply';
import { instructed } from '../../core/workspace/request';
import { useApp, useAppState } from '../../store/hooks';
import { usePlaygroundActions } from '../../store/playground/hooks';
import { forgetTyped, typedKeys, typedPrompt, typePromptAt, typeResult } from '../../store/playground/typed';
import { Button, IconButton } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { TextArea } from '../../ui/controls';
import { LazyDisclosure } from '../../ui/Disclosure';
import { JsonView } from '../../widgets/transcript/parts';
import { UserBubble } from '../../widgets/transcript/ReplyView';
import { ResultTokens } from '../../widgets/transcript/ResultTokens';
import { ResultBadges, ResultView } from '../../widgets/transcript/ResultView';
import { KeepCallAsMock } from './KeepCallAsMock';
import layout from './Playground.module.css';
import { ResultFields } from './ResultFields';
import { useWhyNotStart } from './selectors';
import { onSendKey } from './send-key';
import styles from './Thread.module.css';

interface UserSideProps {
  conversation: Conversation;
  turn: Turn;
  index: number;
  isEditable: boolean;
}

/** What a turn sent: results, a prompt, or both. */
export function UserSide({ conversation, turn, index, isEditable }: UserSideProps): ReactNode {
  const app = useApp();
  const isEditing = useAppState((state) => typedKeys(state, conversation, index).length > 0);
  const calls = openCallsIn(conversation.turns[index - 1]);
  if (isEditable && isEditing) return <Editor conversation={conversation} turn={turn} index={index} calls={calls} />;

  const { prompt, answers = [], otherMessages, settings } = turn;
  const editable = (label: string, start: () => void, shown: ReactNode): ReactNode => (
    <div key={label} className={styles.said}>
      {isEditable && <IconButton small icon={Pencil} label={label} onClick={start} />}
      {shown}
    </div>
  );
  return (
    <>
      {answers.map((answer, at) => {
        const call = calls[at];
        return editable(
          answers.length > 1 ? `Edit result ${at + 1}` : 'Edit the result',
          () => typeResult(app, conversation, index, at, answer),
          <div className={styles.answer}>
            <p className={classes(layout.buttons, styles.footer)}>
              <span>
                tool_result <code>{call?.name}</code>
              </span>{' '}
              <ResultBadges result={answer} />
            </p>
            <ResultView result={answer} />
            <div className={classes(layout.row, styles.footer)}>
              <ResultTokens content={answer.content} />
              {call && isEditable && <KeepCallAsMock conversation={conversation} call={call} result={answer} />}
            </div>
          </div>,
        );
      })}
      {otherMessages && (
        <LazyDisclosure summary="Also sent">
          <JsonView label="Also sent" value={[...otherMessages.before, ...otherMessages.after]} />
        </LazyDisclosure>
      )}
      {prompt !== undefined &&
        editable(
          'Edit the prompt',
          () => typePromptAt(app, conversation, index, prompt),
          <UserBubble>{instructed(prompt, settings)}</UserBubble>,
        )}
    </>
  );
}

function Editor({
  conversation,
  turn,
  index,
  calls,
}: Omit<UserSideProps, 'isEditable'> & { calls: ToolCall[] }): ReactNode {
  const app = useApp();
  const { sendEdited } = usePlaygroundActions();
  const prompt = useAppState((state) => typedPrompt(state, conversation, index)) ?? turn.prompt;
  const whyNot = useWhyNotStart() || (prompt?.trim() === '' && 'Write a prompt first.');
  const send = (): void => void (whyNot || sendEdited(index));

  return (
    <div
      role="group"
      aria-label={`Edit turn ${index + 1}`}
      ref={focusFirstField}
      className={classes(layout.stack, styles.editor)}
    >
      {turn.answers?.map((answer, at) => {
        const call = calls[at];
        return (
          call && (
            <ResultFields
              key={at}
              conversation={conversation}
              turn={index}
              index={at}
              call={call}
              initial={answer}
              onSend={send}
            />
          )
        );
      })}
      {prompt !== undefined && (
        <TextArea
          aria-label="Edited prompt"
          value={prompt}
          onValue={(text) => typePromptAt(app, conversation, index, text)}
          onKeyDown={onSendKey(send)}
        />
      )}
      <div className={layout.row}>
        <Button small className={layout.end} onClick={() => forgetTyped(app, conversation, index)}>
          Cancel
        </Button>
        <Button small variant="primary" disabledBecause={whyNot} onClick={send}>
          Send from here
        </Button>
      </div>
    </div>
  );
}

/** The button that opened the editor has gone, and would take the keyboard's place with it. */
function focusFirstField(editor: HTMLElement | null): void {
  if (document.activeElement === document.body) editor?.querySelector('textarea')?.focus();
}
