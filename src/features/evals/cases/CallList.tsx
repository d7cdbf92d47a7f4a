import { ArrowUp, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { entriesOf } from '../../../core/document/json';
import { parameterSchemas } from '../../../core/evals/offered';
import type { ExpectedCall } from '../../../core/workspace/cases';
import { useOfferedNames, useOfferedTools } from '../../../store/evals/cases';
import { IconButton, LinkButton } from '../../../ui/Button';
import { Select } from '../../../ui/controls';
import { Arguments } from '../../../widgets/cases/Arguments';
import shared from '../../../widgets/cases/cases.module.css';
import styles from './detail.module.css';

interface CallListProps {
  title: string;
  whenEmpty: string;
  isOrdered?: boolean;
  calls: readonly ExpectedCall[];
  /** `field` is there while one value is being typed. */
  onChange: (calls: readonly ExpectedCall[], field?: string) => void;
}

export function CallList({ title, whenEmpty, isOrdered, calls, onChange }: CallListProps): ReactNode {
  const tools = useOfferedTools();
  const names = useOfferedNames();

  function withTool({ input }: ExpectedCall, tool: string): ExpectedCall {
    const kept = entriesOf(input).filter(([name]) => parameterSchemas(tool, tools).has(name));
    return kept.length > 0 ? { tool, input: Object.fromEntries(kept) } : { tool };
  }

  return (
    <div role="group" aria-label={title} className={styles.stack}>
      <div className={styles.line}>
        <h3>{title}</h3>
        <LinkButton
          icon={Plus}
          disabledBecause={names.length === 0 && 'Switch a tool on first.'}
          onClick={() => onChange([...calls, { tool: calls.at(-1)?.tool ?? names[0] ?? '' }])}
        >
          Add a call
        </LinkButton>
      </div>
      {calls.length === 0 && <p className="muted-detail">{whenEmpty}</p>}
      {calls.map((call, index) => (
        <div key={index} role="group" aria-label={`Expected call to ${call.tool}`} className={shared.card}>
          <div className={styles.line}>
            {isOrdered && <span className="muted-detail">{index + 1}</span>}
            <Select
              mono
              aria-label="Tool"
              className={styles.tool}
              value={call.tool}
              onValue={(tool) => onChange(calls.with(index, withTool(call, tool)))}
              options={[...new Set([...names, call.tool])]}
            />
            {isOrdered && index > 0 && (
              <IconButton
                icon={ArrowUp}
                label="Move this call up"
                onClick={() => onChange(calls.toSpliced(index, 1).toSpliced(index - 1, 0, call))}
              />
            )}
            <IconButton icon={X} label="Remove this call" onClick={() => onChange(calls.toSpliced(index, 1))} />
          </div>
          <Arguments
            input={call.input}
            schemas={parameterSchemas(call.tool, tools)}
            addLabel="Check an argument"
            whenEmpty="Any valid input passes"
            onChange={(input, field) =>
              onChange(
                calls.with(index, { tool: call.tool, ...(input && { input }) }),
                field && `${title} ${index} ${field}`,
              )
            }
          />
        </div>
      ))}
    </div>
  );
}
