import type { ReactNode } from 'react';
import { setToolField } from '../../core/authoring/members';
import { defaultsToCodeCaller } from '../../core/claude/builtin-support';
import { CACHE_TTLS, CALLERS, isCustomTool, TOOL_FIELDS } from '../../core/claude/tool-fields';
import { asArray, asObject, asString, equalJson, isArray, type Json, type JsonObject } from '../../core/document/json';
import { insert, remove, set } from '../../core/document/operations';
import type { Problem } from '../../core/lint/report';
import { useActions } from '../../store/hooks';
import { LinkButton } from '../../ui/Button';
import { Checkbox, Select } from '../../ui/controls';
import { Disclosure } from '../../ui/Disclosure';
import { useForm } from './context';
import styles from './form.module.css';
import { ProblemNotes } from './ProblemNotes';
import { place } from './places';
import { Section } from './Section';

/** The fields that custom and Anthropic-defined tools have in common. */
export const OPTION_FIELDS = [
  'strict',
  'defer_loading',
  'cache_control',
  'allowed_callers',
  'eager_input_streaming',
] as const;

interface ToolOptionsProps {
  tool: JsonObject;
  /** The fields that this kind of tool takes. */
  fields: object;
  problems: readonly Problem[];
}

export function ToolOptions({ tool, fields, problems }: ToolOptionsProps): ReactNode {
  const form = useForm();
  const { openDialog } = useActions();
  const cache = asObject(tool.cache_control);

  const toggle = (field: (typeof OPTION_FIELDS)[number], label: string, on: Json = true): ReactNode =>
    field in fields && (
      <Checkbox
        {...place([field])}
        title={TOOL_FIELDS[field].description}
        checked={Boolean(tool[field])}
        onValue={(checked) => form.edit([checked ? setToolField(field, { value: on }) : remove([field])])}
      >
        {label}
      </Checkbox>
    );

  const makeStrict = isCustomTool(tool) && (
    <LinkButton onClick={() => openDialog({ kind: 'make-strict', toolIds: [form.toolId] })}>Make strict…</LinkButton>
  );

  return (
    <Section title="Options" action={makeStrict}>
      <div className={styles.inline}>
        {toggle('strict', 'Strict')}
        {toggle('defer_loading', 'Defer loading')}
        {toggle('cache_control', 'Cache up to here', { type: 'ephemeral' })}
        {cache && (
          <Select
            aria-label="Cache lifetime"
            value={asString(cache.ttl) ?? '5m'}
            onValue={(ttl) => form.edit([set(['cache_control', 'ttl'], ttl)])}
            options={Object.entries(CACHE_TTLS).map(([ttl, label]) => [ttl, `for ${label}`])}
          />
        )}
      </div>
      {'allowed_callers' in fields && (
        <Disclosure summary="More" ref={openIfUsed(tool)}>
          {toggle('eager_input_streaming', 'Stream input eagerly')}
          <Callers callers={tool.allowed_callers} type={asString(tool.type) ?? ''} />
        </Disclosure>
      )}
      <ProblemNotes problems={problems.filter(({ path }) => OPTION_FIELDS.some((field) => field === path[0]))} />
    </Section>
  );
}

/** Only ever opens: closing it under the pointer when the last option is cleared would be a surprise. */
function openIfUsed(tool: JsonObject): (details: HTMLDetailsElement | null) => void {
  return (details) => {
    if (details && (tool.allowed_callers || tool.eager_input_streaming)) details.open = true;
  };
}

function Callers({ callers, type }: { callers: Json | undefined; type: string }): ReactNode {
  const form = useForm();
  const isCalledFromCode = defaultsToCodeCaller(type);
  const implied = isCalledFromCode ? [] : ['direct'];
  const allowed = isArray(callers) ? callers : implied;

  function setAllowed(caller: string, isAllowed: boolean): void {
    const next = isAllowed ? [...allowed, caller] : allowed.filter((other) => other !== caller);
    if (equalJson(next, implied)) form.edit([remove(['allowed_callers'])]);
    else if (!isArray(callers)) form.edit([setToolField('allowed_callers', { value: next })]);
    else if (isAllowed) form.edit([insert(['allowed_callers', callers.length], caller)]);
    else form.edit([remove(['allowed_callers', asArray(callers).indexOf(caller)])]);
  }

  return (
    <fieldset className={styles.callers} {...place(['allowed_callers'])}>
      <legend>Allowed callers{isCalledFromCode && ' (with none ticked, code calls it)'}</legend>
      {Object.entries(CALLERS).map(([caller, help]) => (
        <Checkbox
          key={caller}
          title={help}
          checked={allowed.includes(caller)}
          onValue={(checked) => setAllowed(caller, checked)}
        >
          <code>{caller}</code>
        </Checkbox>
      ))}
    </fieldset>
  );
}
