import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { RUN_LIMITS } from '../../../core/evals/limits';
import type { CaseDraft } from '../../../core/workspace/cases';
import { useOfferedNames, useOfferedTools } from '../../../store/evals/cases';
import { Button, IconButton, LinkButton } from '../../../ui/Button';
import { Select } from '../../../ui/controls';
import { Menu, MenuItem } from '../../../ui/Menu';
import { Expectation } from '../../../widgets/cases/Expectation';
import { MockCard } from '../../../widgets/cases/MockCard';
import { CallList } from './CallList';
import styles from './detail.module.css';

interface TaskEditorProps {
  evalCase: CaseDraft;
  onEdit: (patch: Partial<CaseDraft>, field?: string) => void;
}

const TURN_LIMITS = [2, 3, 4, 6, RUN_LIMITS.defaultTurns, 12, 20, 50, RUN_LIMITS.turns];
const TEXT = { type: 'string' };

export function TaskEditor({ evalCase, onEdit }: TaskEditorProps): ReactNode {
  const { expect, eventually = [], never = [], reply, maxTurns = RUN_LIMITS.defaultTurns, mocks = [] } = evalCase;
  const tools = useOfferedTools();
  const [firstMocks] = useState(mocks);
  const turnLimits = [...new Set([...TURN_LIMITS, maxTurns])].sort((a, b) => a - b);
  // An empty list keeps it a task when its last check goes.
  const edit = (patch: Partial<CaseDraft>, field?: string): void => onEdit({ eventually, ...patch }, field);

  return (
    <>
      {expect && (
        <CallList
          title="In the first reply"
          whenEmpty="No call at all."
          calls={expect}
          onChange={(calls, field) => edit({ expect: calls }, field)}
        />
      )}
      <CallList
        isOrdered
        title="Calls, in this order"
        whenEmpty="None is required."
        calls={eventually}
        onChange={(calls, field) => edit({ eventually: calls }, field)}
      />

      <div role="group" aria-label="Never calls" className={styles.setting}>
        <h3>Never calls</h3>
        <div className={styles.links}>
          {never.map((tool) => (
            <Button
              key={tool}
              small
              icon={X}
              aria-label={`Allow ${tool}`}
              onClick={() => edit({ never: never.filter((other) => other !== tool) })}
            >
              {tool}
            </Button>
          ))}
          <ToolMenu label="Forbid a tool" except={never} onSelect={(tool) => edit({ never: [...never, tool] })} />
        </div>
      </div>
      <div className={styles.setting}>
        <h3>Final text</h3>
        {reply === undefined ? (
          <LinkButton icon={Plus} onClick={() => edit({ reply: { $contains: '' } })}>
            Check the text
          </LinkButton>
        ) : (
          <div className={styles.line}>
            <Expectation
              label="Final text"
              value={reply}
              schema={TEXT}
              onValue={(value) => edit({ reply: value }, 'reply')}
            />
            <IconButton icon={X} label="Do not check the final text" onClick={() => edit({ reply: undefined })} />
          </div>
        )}
      </div>
      <div className={styles.setting}>
        <h3>Within</h3>
        <div className={styles.line}>
          <Select
            aria-label="Most turns"
            value={maxTurns}
            onValue={(value) => edit({ maxTurns: Number(value) })}
            options={turnLimits.map((turns) => [turns, `${turns} turns`])}
          />
          <LinkButton onClick={() => edit({ expect: expect ? undefined : eventually.slice(0, 1) })}>
            {expect ? 'Leave the first reply free' : 'Also check the first reply'}
          </LinkButton>
        </div>
      </div>

      <div className={styles.line}>
        <h3>Mocks</h3>
        <ToolMenu
          label="Add a mock"
          onSelect={(tool) => edit({ mocks: [...mocks, { tool, content: '', isError: false }] })}
        />
      </div>
      {mocks.length === 0 && (
        <p className="muted-detail">Only the tools' own mocks answer. Evals never run a real tool.</p>
      )}
      {mocks.map((mock, index) => (
        <MockCard
          key={index}
          tool={mock.tool}
          tools={tools}
          mock={mock}
          isNew={mock.content === '' && !firstMocks.includes(mock)}
          onChange={(patch, field) =>
            edit({ mocks: mocks.with(index, { ...mock, ...patch }) }, field && `mock ${index} ${field}`)
          }
          onRemove={() => edit({ mocks: mocks.toSpliced(index, 1) })}
        />
      ))}
    </>
  );
}

function ToolMenu({
  label,
  except = [],
  onSelect,
}: {
  label: string;
  except?: readonly string[];
  onSelect: (tool: string) => void;
}): ReactNode {
  const names = useOfferedNames().filter((name) => !except.includes(name));
  if (names.length === 0) return null;
  return (
    <Menu variant="link" icon={Plus} label={label}>
      {names.map((name) => (
        <MenuItem key={name} onSelect={() => onSelect(name)}>
          {name}
        </MenuItem>
      ))}
    </Menu>
  );
}
