import type { ReactNode } from 'react';
import { explainFailure, type Failure } from '../../core/run/failure';
import { plural } from '../../core/words';
import { Notice } from '../../ui/notices';
import styles from './transcript.module.css';

/** What went wrong, in our words and the endpoint's, and what to do next. Its children are the ways to do it. */
export function FailureView({ failure, children }: { failure: Failure; children?: ReactNode }): ReactNode {
  const { title, nextStep } = explainFailure(failure);
  const { status, detail, retryAfterMs = 0, requestId } = failure;
  // A web page's HTML says nothing to the reader, and the raw view has it.
  const said = [status, !detail.includes('</') && detail].filter(Boolean).join(' ');
  return (
    <Notice tone="error">
      <div className={styles.failure}>
        <strong>{title}</strong>
        {said && <code>{said}</code>}
        <p>
          {nextStep}
          {retryAfterMs >= 1000 && ` It asked for a wait of ${plural(Math.ceil(retryAfterMs / 1000), 'second')}.`}
        </p>
        {requestId && <small>Request {requestId}</small>}
        {children}
      </div>
    </Notice>
  );
}
