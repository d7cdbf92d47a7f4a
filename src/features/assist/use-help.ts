import { useEffect, useRef, useState } from 'react';
import type { Assistant } from '../../core/assist/ask';
import { messageOf } from '../../core/words';
import { useApp, useAppState, useIsDryRun, usePart } from '../../store/hooks';
import { tabPart } from '../../store/parts';

export interface Help<Answer> {
  readonly isAsking: boolean;
  readonly answer?: Answer;
  readonly fault?: string;
  /** Why Claude cannot be asked just now. */
  readonly disabledBecause: string | false;
  readonly ask: (work: (assistant: Assistant) => Promise<Answer>) => void;
  readonly stop: () => void;
  /** Keeps the user's choices with the answer, so that they are there when it is reopened. */
  revise(answer: Answer): void;
  /** Closes the dialog once the answer has been used. */
  readonly finish: () => void;
  /** Closes the dialog, and offers the way back to an unused answer. */
  readonly close: () => void;
}

/** An answer was paid for, so it outlives its dialog until it is used or the page is reloaded. */
const UNUSED = tabPart(() => new Map<string, unknown>());

/** One request at a time for Claude's help with a `topic`. Closing the dialog cancels it. */
export function useHelp<Answer>(topic: string): Help<Answer> {
  const { store, actions, services } = useApp();
  const isDryRun = useIsDryRun();
  const unused = usePart(UNUSED);
  const key = useAppState(({ workspace }) => `${workspace.id} ${topic}`);
  const [answer, setAnswer] = useState(unused.get(key) as Answer | undefined);
  const [state, setState] = useState<Pick<Help<Answer>, 'isAsking' | 'fault'>>({ isAsking: false });
  const asking = useRef<AbortController>(undefined);
  useEffect(() => () => asking.current?.abort(), []);

  function keep(given: Answer): void {
    unused.set(key, given);
    setAnswer(given);
  }

  async function ask(work: (assistant: Assistant) => Promise<Answer>): Promise<void> {
    asking.current = new AbortController();
    const { signal } = asking.current;
    const { connection, workspace } = store.getState();
    setState({ isAsking: true });
    try {
      const transport = await services.connect(connection);
      const given = await work({ transport, signal, model: workspace.settings.model, checkInput: services.checkInput });
      if (signal.aborted) return;
      keep(given);
      setState({ isAsking: false });
    } catch (error) {
      if (!signal.aborted) setState({ isAsking: false, fault: messageOf(error) });
    }
  }

  return {
    ...state,
    answer,
    disabledBecause: isDryRun && 'This needs a real connection.',
    ask: (work) => void ask(work),
    revise: keep,
    stop() {
      asking.current?.abort();
      setState({ isAsking: false });
    },
    finish() {
      unused.delete(key);
      actions.closeDialog();
    },
    close() {
      const { dialog } = store.getState();
      actions.closeDialog();
      if (dialog && answer) {
        actions.notify("Claude's answer is kept until you reload.", {
          label: 'Reopen',
          run: () => actions.openDialog(dialog),
        });
      }
    },
  };
}
