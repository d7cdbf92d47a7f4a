import { Braces } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { builtinOf } from '../../core/claude/builtins';
import { isCustomTool } from '../../core/claude/tool-fields';
import { toPointer } from '../../core/document/json';
import { definitionOf, documentOf } from '../../core/workspace/tools';
import type { App } from '../../store/app';
import { useApp, useAppState, useProblems, useTool } from '../../store/hooks';
import { revealIn } from '../../store/screen-actions';
import { Button, LinkButton } from '../../ui/Button';
import { lazy } from '../../ui/lazy';
import { EmptyState, Notice } from '../../ui/notices';
import { CustomToolFields } from './CustomToolFields';
import { type Form, FormContext } from './context';
import styles from './form.module.css';
import { focusPlace } from './places';

const BuiltinFields = lazy('The options', async () => (await import('./BuiltinFields')).BuiltinFields);

function createForm({ actions }: App, toolId: string): Form {
  return {
    toolId,
    edit: (edit, options) => actions.editTool(toolId, edit, options),
    type: (place, edit) => actions.editTool(toolId, edit, { coalesce: toPointer(place) }),
    beginEntry: () => actions.beginEntry(toolId),
    focus: (path) => actions.reveal(toolId, path),
  };
}

interface ToolFormProps {
  toolId: string;
  /** Shown under the description. */
  checklist: ReactNode;
}

export function ToolForm({ toolId, checklist }: ToolFormProps): ReactNode {
  const app = useApp();
  const form = useMemo(() => createForm(app, toolId), [app, toolId]);
  const tool = useTool(toolId);
  const problems = useProblems(toolId);
  const current = tool && definitionOf(tool);

  // Half-typed JSON must not blank the form, so it keeps showing the last text that parsed.
  const [lastGood, setLastGood] = useState(current && tool);
  if (current && tool !== lastGood) setLastGood(tool);
  const definition = current ?? (lastGood && definitionOf(lastGood));

  const container = useRef<HTMLDivElement>(null);
  const reveal = useAppState((state) => revealIn(state, toolId));
  useEffect(() => {
    if (reveal?.in === 'form' && container.current) focusPlace(container.current, reveal.path);
  }, [reveal]);

  const fault = tool && documentOf(tool).fault;
  const reason = fault?.message ?? 'The editor holds one tool, which is a JSON object.';
  const mend = (): void => app.actions.revealInJson(toolId, [], fault);

  if (!definition) {
    return (
      <EmptyState
        icon={Braces}
        title="The form needs valid JSON"
        actions={<Button onClick={mend}>Go to the fault</Button>}
      >
        {reason}
      </EmptyState>
    );
  }

  const builtin = builtinOf(definition);
  return (
    <div className={styles.frame}>
      <div ref={container} className={styles.scroller} tabIndex={current ? undefined : 0}>
        <FormContext value={form}>
          <fieldset aria-label="Tool form" className={styles.form} disabled={!current}>
            {builtin || (!isCustomTool(definition) && !definition.input_schema) ? (
              <BuiltinFields tool={definition} builtin={builtin} problems={problems} />
            ) : (
              <CustomToolFields tool={definition} problems={problems} checklist={checklist} />
            )}
          </fieldset>
        </FormContext>
      </div>
      {!current && (
        <Notice tone="warning" className={styles.paused}>
          The form is paused{fault && ' until the JSON is valid'}. {reason}{' '}
          <LinkButton onClick={mend}>Go to the fault</LinkButton>
        </Notice>
      )}
    </div>
  );
}
