import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JsonObject } from '../../core/document/json';
import { parameterSchemas } from '../../core/evals/offered';
import { type Mock, resultText } from '../../core/workspace/mocks';
import { IconButton } from '../../ui/Button';
import { Checkbox, TextArea } from '../../ui/controls';
import { ResultTokens } from '../transcript/ResultTokens';
import { Arguments } from './Arguments';
import styles from './cases.module.css';

interface MockCardProps {
  tool: string;
  tools: readonly JsonObject[];
  mock: Mock;
  /** It was just added, so its result takes the keyboard. */
  isNew?: boolean;
  onChange: (patch: Partial<Mock>, field?: string) => void;
  onRemove: () => void;
}

export function MockCard({ tool, tools, mock, isNew, onChange, onRemove }: MockCardProps): ReactNode {
  const isText = typeof mock.content === 'string';
  return (
    <div role="group" aria-label={`Mock of ${tool}`} className={styles.card}>
      <div className={styles.line}>
        <code>{tool}</code>
        <div className={styles.line}>
          <Checkbox checked={mock.isError} onValue={(isError) => onChange({ isError })}>
            Is an error
          </Checkbox>
          <IconButton icon={X} label="Remove this mock" onClick={onRemove} />
        </div>
      </div>
      <TextArea
        mono
        rows={1}
        autoFocus={isNew}
        aria-label="Mock result"
        placeholder="What the tool would return"
        readOnly={!isText}
        title={
          isText ? undefined : 'These are content blocks, as a tool returned them. Remove the mock to type another.'
        }
        value={resultText(mock)}
        onValue={(content) => onChange({ content }, 'content')}
      />
      <ResultTokens content={mock.content} />
      <Arguments
        input={mock.when}
        schemas={parameterSchemas(tool, tools)}
        addLabel="Only for some input"
        whenEmpty="It answers any input"
        onChange={(when, field) => onChange({ when }, field && `when ${field}`)}
      />
    </div>
  );
}
