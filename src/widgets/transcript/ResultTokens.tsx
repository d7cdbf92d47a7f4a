import { type ReactNode, useMemo } from 'react';
import { resultSize } from '../../core/budget/result-size';
import type { ToolResult } from '../../core/run/conversation';
import { plural } from '../../core/words';
import { useAppState } from '../../store/hooks';
import { Notice } from '../../ui/notices';
import styles from './transcript.module.css';

/** What a tool's result costs the chosen model, and what to do if that is much. */
export function ResultTokens({ content }: Pick<ToolResult, 'content'>): ReactNode {
  const model = useAppState(({ workspace }) => workspace.settings.model);
  const { tokens, hasMedia, advice } = useMemo(() => resultSize(content, model), [content, model]);
  if (content.length === 0) return null;
  const size = `About ${plural(hasMedia ? tokens : Math.max(1, tokens), 'token')}${hasMedia ? ', besides images and documents' : ''}`;
  if (!advice) return <span className="muted-detail">{size}</span>;
  return (
    <div className={styles.wide}>
      <Notice tone="warning">
        <strong>{size}.</strong> {advice}
      </Notice>
    </div>
  );
}
