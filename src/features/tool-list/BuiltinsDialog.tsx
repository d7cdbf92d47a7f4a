import type { ReactNode } from 'react';
import { BUILTINS, type Builtin, builtinOf, starterFor } from '../../core/claude/builtins';
import { definitionOf } from '../../core/workspace/tools';
import { useActions, useAppState } from '../../store/hooks';
import { Badge } from '../../ui/Badge';
import { Dialog } from '../../ui/Dialog';
import styles from './BuiltinsDialog.module.css';

const SIDES: readonly { side: Builtin['side']; title: string; help: string }[] = [
  { side: 'server', title: "Runs on Anthropic's side", help: 'The API does the work. You write no code.' },
  { side: 'client', title: 'Runs on your side', help: 'Claude knows the schema. Your code does the work.' },
];

/** The newest version of each family. The form offers the older ones. */
const NEWEST = [...BUILTINS].filter(
  ([, { family }], index, all) => all.findIndex(([, other]) => other.family === family) === index,
);

export function BuiltinsDialog(): ReactNode {
  const { addTool, reveal, closeDialog } = useActions();
  const tools = useAppState((state) => state.workspace.tools);
  const model = useAppState((state) => state.workspace.settings.model);
  const existing = new Map(tools.map((tool) => [builtinOf(definitionOf(tool) ?? {})?.family, tool.id]));

  return (
    <Dialog title="Add an Anthropic-defined tool" size="medium" onClose={closeDialog}>
      <div className={styles.sides}>
        {SIDES.map(({ side, title, help }) => (
          <section key={side} aria-label={title}>
            <h3>{title}</h3>
            <p className="muted-detail">{help}</p>
            {NEWEST.filter(([, builtin]) => builtin.side === side).map(
              ([type, { family, summary, beta, name, reserves }]) => {
                // A request takes each name once. Only a tool without one can be added twice.
                const twin = (name ?? reserves) && existing.get(family);
                return (
                  <button
                    key={type}
                    type="button"
                    className={styles.choice}
                    onClick={() => (twin ? reveal(twin) : addTool(starterFor(type, model)))}
                  >
                    <span className={styles.family}>
                      {family} {beta && <Badge>beta</Badge>} {twin && <Badge tone="accent">added</Badge>}
                    </span>
                    <span className="muted-detail">{summary}</span>
                  </button>
                );
              },
            )}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
