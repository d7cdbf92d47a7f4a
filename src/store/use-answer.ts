import { useEffect, useState } from 'react';
import { messageOf } from '../core/words';

type Question<Value> = (signal: AbortSignal) => Promise<Value> | undefined;

export interface Answer<Value> {
  readonly value?: Value;
  readonly failure?: string;
  /** False while the answer at hand is to an earlier question. */
  readonly isCurrent: boolean;
}

/** The latest answer to a memoized question. A new question aborts the one before, whose answer is then dropped. */
export function useAnswer<Value>(question: Question<Value>, pauseMs?: number): Answer<Value> {
  const [answer, setAnswer] = useState<{ question: Question<Value>; value?: Value; failure?: string }>();
  useEffect(() => {
    const stop = new AbortController();
    const ask = (): void =>
      void question(stop.signal)?.then(
        (value) => stop.signal.aborted || setAnswer({ question, value }),
        (error: unknown) => stop.signal.aborted || setAnswer({ question, failure: messageOf(error) }),
      );
    const timer = pauseMs ? setTimeout(ask, pauseMs) : undefined;
    if (!pauseMs) ask();
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [question, pauseMs]);
  return { ...answer, isCurrent: answer?.question === question };
}
