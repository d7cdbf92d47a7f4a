import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { DEFINITION_KEYWORDS } from '../../../core/authoring/keywords';
import { setKeyword } from '../../../core/authoring/members';
import type { Located, Shape } from '../../../core/authoring/parameter-shape';
import { asArray, isObject, type Json } from '../../../core/document/json';
import { insert } from '../../../core/document/operations';
import { writtenEntries } from '../../../core/document/spelling';
import type { Problem } from '../../../core/lint/report';
import { LinkButton } from '../../../ui/Button';
import { useForm } from '../context';
import formStyles from '../form.module.css';
import { ProblemNotes } from '../ProblemNotes';
import { problemsByKey, problemsIn } from '../places';
import { JsonRow } from '../Section';
import { LIST_KEYWORDS, SINGLE_KEYWORDS } from './children';
import { AddParameter, ClosedToggle } from './object-controls';
import styles from './parameters.module.css';
import { SchemaRow, type SchemaRowProps } from './SchemaRow';
import { useRowKeys } from './use-row-keys';

const TITLES = {
  anyOf: 'Option',
  oneOf: 'Option',
  allOf: 'Part',
  prefixItems: 'Item',
  items: 'Each item',
  propertyNames: 'Each key',
  additionalProperties: 'Each value',
};

const NONE: readonly Problem[] = [];

/** A bare `true` or `false` is a schema too, but has nothing to show. */
function row(
  key: string | number | undefined,
  schema: Json,
  props: Omit<SchemaRowProps, 'schema' | 'Children'>,
): ReactNode {
  if (isObject(schema)) return <SchemaRow key={key} schema={schema} Children={ChildRows} {...props} />;
  return (
    <li key={key} className={styles.bareRow}>
      <JsonRow path={props.path} />
      <ProblemNotes problems={props.problems} />
    </li>
  );
}

interface RowsProps {
  parent: Located;
  problems: readonly Problem[];
}

/** Parameters or definitions. */
export function NamedRows({ parent, keyword, problems }: RowsProps & { keyword: string }): ReactNode {
  const members = writtenEntries(parent.schema[keyword]);
  const keys = useRowKeys(members.map(([name]) => name));
  if (members.length === 0) return null;
  const required = new Set(asArray(parent.schema.required));
  const byName = problemsByKey(problems, [...parent.path, keyword]);
  return (
    <ul className={styles.rows}>
      {members.map(([name, schema], index) =>
        row(keys[index], schema, {
          path: [...parent.path, keyword, name],
          position: { index, count: members.length },
          required: keyword === 'properties' ? required.has(name) : undefined,
          problems: byName.get(name) ?? NONE,
        }),
      )}
    </ul>
  );
}

/** Branches, items, and the keys and values of a map. */
export function UnnamedRows({ parent: { schema, path }, problems }: RowsProps): ReactNode {
  const listed = LIST_KEYWORDS.flatMap((keyword) =>
    asArray(schema[keyword]).map((item, index, { length: count }) => {
      const itemPath = [...path, keyword, index];
      const title = `${TITLES[keyword]} ${index + 1}`;
      return row(`${keyword}${index}`, item, {
        path: itemPath,
        title,
        position: { index, count },
        problems: problemsIn(problems, itemPath),
      });
    }),
  );
  const single = SINGLE_KEYWORDS.flatMap((keyword) => {
    const held = schema[keyword];
    const heldPath = [...path, keyword];
    const props = {
      path: heldPath,
      title: TITLES[keyword],
      position: { index: 0, count: 1 },
      problems: problemsIn(problems, heldPath),
    };
    return isObject(held) ? [row(keyword, held, props)] : [];
  });
  return listed.length + single.length > 0 && <ul className={styles.rows}>{[...listed, ...single]}</ul>;
}

function ChildRows({ shape: { kind, core }, problems }: { shape: Shape; problems: readonly Problem[] }): ReactNode {
  const form = useForm();

  function addBranch(keyword: string): void {
    const path = [...core.path, keyword, asArray(core.schema[keyword]).length];
    form.edit([insert(path, { type: 'string' })]);
    form.focus(path);
  }

  function addItems(): void {
    form.edit([setKeyword(core.path, 'items', { value: { type: 'string' } })]);
    form.focus([...core.path, 'items']);
  }

  return (
    <>
      <NamedRows parent={core} keyword="properties" problems={problems} />
      <UnnamedRows parent={core} problems={problems} />
      {DEFINITION_KEYWORDS.map((keyword) => (
        <NamedRows key={keyword} parent={core} keyword={keyword} problems={problems} />
      ))}
      {kind === 'object' && (
        <div className={formStyles.inline}>
          <AddParameter parent={core}>Add a field</AddParameter>
          <ClosedToggle object={core} />
        </div>
      )}
      {(kind === 'anyOf' || kind === 'oneOf' || kind === 'allOf') && (
        <LinkButton repeatable icon={Plus} className={formStyles.start} onClick={() => addBranch(kind)}>
          {kind === 'allOf' ? 'Add a part' : 'Add an option'}
        </LinkButton>
      )}
      {kind === 'array' && core.schema.items === undefined && (
        <LinkButton icon={Plus} className={formStyles.start} onClick={addItems}>
          Describe the items
        </LinkButton>
      )}
    </>
  );
}
