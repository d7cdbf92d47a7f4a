import { Plus, X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { KEYWORDS } from '../../../core/authoring/keywords';
import { setKeyword } from '../../../core/authoring/members';
import type { Kind, Located, Shape } from '../../../core/authoring/parameter-shape';
import { STRICT_FORMATS } from '../../../core/claude/limits';
import { isArray, type Json } from '../../../core/document/json';
import { type Content, type Operation, remove } from '../../../core/document/operations';
import type { Problem } from '../../../core/lint/report';
import { SUBSCHEMA_KEYWORDS } from '../../../core/schema/walk';
import { useActions, useAppState } from '../../../store/hooks';
import { unsentIn } from '../../../store/unsent';
import { IconButton } from '../../../ui/Button';
import { Checkbox } from '../../../ui/controls';
import { Menu, MenuItem } from '../../../ui/Menu';
import { useForm } from '../context';
import formStyles from '../form.module.css';
import { hasError, place } from '../places';
import type { Reading } from '../typed-text';
import { unsentValueKey, ValueInput, ValueList, ValueSelect } from '../ValueInput';
import styles from './parameters.module.css';

/** Whether a keyword has a control of its own elsewhere in the row. */
function isShownElsewhere(keyword: string, { kind, core }: Shape): boolean {
  if (keyword === 'type') return kind !== 'mixed';
  if (keyword === 'required') return isArray(core.schema.required);
  // The whole schema has no description field, so there it is listed like any other keyword.
  if (keyword === 'description') return core.path.length > 1;
  return SUBSCHEMA_KEYWORDS.has(keyword);
}

function suits(keyword: string, kind: Kind): boolean {
  const { field, types } = KEYWORDS.get(keyword) ?? {};
  const type = kind === 'map' ? 'object' : kind;
  return field !== undefined && (!types || kind === 'any' || kind === 'mixed' || types.some((other) => other === type));
}

/** Constraints go with the type and annotations on the outside, unless the author put them elsewhere. */
function holderOf(keyword: string, { outer, core }: Shape): Located {
  const written = [outer, core].find(({ schema }) => Object.hasOwn(schema, keyword));
  return written ?? (KEYWORDS.get(keyword)?.types ? core : outer);
}

interface ConstraintsProps {
  shape: Shape;
  problems: readonly Problem[];
  /** Shares the last line with the menu. */
  children?: ReactNode;
}

export function Constraints({ shape, problems, children }: ConstraintsProps): ReactNode {
  const form = useForm();
  const { setUnsent } = useActions();
  // A field that was just added, or just emptied, has no keyword in the text yet.
  const [kept, setKept] = useState<readonly string[]>([]);
  // Nor has a list whose first value was being typed when the page was reloaded.
  const begun = useAppState(
    useShallow((state) =>
      ['enum', 'examples'].filter((keyword) =>
        unsentIn(state, unsentValueKey(form, [...holderOf(keyword, shape).path, keyword])),
      ),
    ),
  );
  const present = new Set([...Object.keys(shape.outer.schema), ...Object.keys(shape.core.schema), ...kept, ...begun]);
  const shown = [...new Set([...KEYWORDS.keys(), ...present])].filter(
    (keyword) => present.has(keyword) && !isShownElsewhere(keyword, shape),
  );
  const offered = [...KEYWORDS].filter(([keyword]) => !present.has(keyword) && suits(keyword, shape.kind));

  function add(keyword: string): void {
    const { path } = holderOf(keyword, shape);
    if (KEYWORDS.get(keyword)?.field?.holds === 'flag') form.edit([setKeyword(path, keyword, { value: true })]);
    else setKept([...kept, keyword]);
    form.focus([...path, keyword]);
  }

  function drop(keyword: string): void {
    setKept(kept.filter((other) => other !== keyword));
    const path = [...holderOf(keyword, shape).path, keyword];
    setUnsent(unsentValueKey(form, path), undefined);
    form.edit([remove(path)]);
  }

  return (
    <>
      {shown.length > 0 && (
        <div className={styles.constraints}>
          {shown.map((keyword) => (
            <Constraint
              key={keyword}
              keyword={keyword}
              shape={shape}
              problems={problems}
              onEdit={() => kept.includes(keyword) || setKept([...kept, keyword])}
              onRemove={() => drop(keyword)}
            />
          ))}
        </div>
      )}
      <div className={formStyles.inline}>
        <Menu
          variant="link"
          icon={Plus}
          label="Constraint"
          disabledBecause={offered.length === 0 && 'Every one is in use'}
        >
          {offered.map(([keyword, { field }]) => (
            <MenuItem key={keyword} detail={<code>{keyword}</code>} onSelect={() => add(keyword)}>
              {field?.label}
            </MenuItem>
          ))}
        </Menu>
        {children}
      </div>
    </>
  );
}

interface ConstraintProps {
  keyword: string;
  shape: Shape;
  problems: readonly Problem[];
  onEdit: () => void;
  onRemove: () => void;
}

function readingFor(keyword: string, { kind, core }: Shape): Reading {
  const holds = KEYWORDS.get(keyword)?.field?.holds;
  if (holds === 'text' || holds === 'number') return holds;
  if (!holds) return ['$ref', '$schema', 'description'].includes(keyword) ? 'text' : 'json';
  const values = isArray(core.schema.enum) ? core.schema.enum : [core.schema.const];
  return kind === 'string' || (kind === 'any' && values.some((value) => typeof value === 'string')) ? 'text' : 'json';
}

/** The values to choose a default or a fixed value from, where there are only a few. */
function choicesFor(keyword: string, { kind, nullable, core }: Shape): readonly Json[] | undefined {
  const listed = keyword === 'default' && isArray(core.schema.enum) ? core.schema.enum : undefined;
  const choices = listed ?? (kind === 'boolean' ? [true, false] : undefined);
  return choices && nullable ? [...choices, null] : choices;
}

function Constraint({ keyword, shape, problems, onEdit, onRemove }: ConstraintProps): ReactNode {
  const form = useForm();
  const id = useId();
  const { field, help } = KEYWORDS.get(keyword) ?? {};
  const { schema, path: schemaPath } = holderOf(keyword, shape);
  const path = [...schemaPath, keyword];
  const label = field?.label ?? keyword;
  const write = (content: Content): Operation[] => [setKeyword(schemaPath, keyword, content)];
  const member = { id, container: schema, path, write, reading: readingFor(keyword, shape) };
  const isList = field?.holds === 'values' && (schema[keyword] === undefined || isArray(schema[keyword]));

  function control(): ReactNode {
    if (isList) return <ValueList {...member} label={label} />;
    const choices = field?.holds === 'value' && choicesFor(keyword, shape);
    if (choices) {
      const { reading: _, ...select } = member;
      return <ValueSelect {...select} aria-invalid={hasError(problems, path)} choices={choices} unset="none" />;
    }
    if (field?.holds === 'flag') {
      return (
        <Checkbox
          id={id}
          {...place(path)}
          checked={schema[keyword] === true}
          onValue={(value) => form.edit(write({ value }))}
        />
      );
    }
    return (
      <div>
        <ValueInput
          {...member}
          aria-invalid={hasError(problems, path)}
          list={keyword === 'format' ? `${id}-formats` : undefined}
        />
        {keyword === 'format' && (
          <datalist id={`${id}-formats`}>
            {STRICT_FORMATS.map((format) => (
              <option key={format} value={format} />
            ))}
          </datalist>
        )}
      </div>
    );
  }

  return (
    <div
      className={styles.constraint}
      data-wide={(member.reading !== 'number' && keyword !== 'default' && field?.holds !== 'flag') || undefined}
      onChange={onEdit}
    >
      <label htmlFor={id} title={help}>
        {label}
      </label>
      {control()}
      <IconButton icon={X} label={`Remove ${keyword}`} onClick={onRemove} />
    </div>
  );
}
