import { ChevronRight } from 'lucide-react';
import { type ComponentType, memo, type ReactNode, useState } from 'react';
import { type Shape, shapeOf } from '../../../core/authoring/parameter-shape';
import { setRequired } from '../../../core/authoring/parameters';
import { asString, equalJson, type JsonObject, type Path, startsWith } from '../../../core/document/json';
import type { Problem } from '../../../core/lint/report';
import { plural } from '../../../core/words';
import { useApp, useAppState } from '../../../store/hooks';
import { revealIn } from '../../../store/screen-actions';
import type { Reveal } from '../../../store/state';
import { Badge } from '../../../ui/Badge';
import { Checkbox } from '../../../ui/controls';
import { TONE_ICONS } from '../../../ui/notices';
import { useForm } from '../context';
import { ProblemNotes } from '../ProblemNotes';
import { place } from '../places';
import { unsentValueKey } from '../ValueInput';
import { KindMenu } from './KindMenu';
import { NameInput } from './NameInput';
import styles from './parameters.module.css';
import { RowDetails } from './RowDetails';
import { RowMenu, type RowPosition } from './RowMenu';
import { glanceAt, kindLabel } from './summary';
import { showsTheSame } from './unchanged';

export interface SchemaRowProps {
  schema: JsonObject;
  path: Path;
  position: RowPosition;
  /** For a row that has no name of its own: "Each item". */
  title?: string;
  /** For a parameter. */
  required?: boolean;
  problems: readonly Problem[];
  /** Draws the rows under this one. It is passed in because it draws rows itself. */
  Children: ComponentType<{ shape: Shape; problems: readonly Problem[] }>;
}

function looksTheSame(a: SchemaRowProps, b: SchemaRowProps): boolean {
  return (
    a.required === b.required &&
    a.position.index === b.position.index &&
    a.position.count === b.position.count &&
    equalJson(a.path, b.path) &&
    showsTheSame(a, b)
  );
}

function useOpen(path: Path): [boolean, () => void] {
  const form = useForm();
  const { store } = useApp();
  const reveal = useAppState((state) => {
    const asked = revealIn(state, form.toolId);
    return asked && startsWith(asked.path, path) ? asked : undefined;
  });
  // A row that holds unsent text starts open, or after a reload that text would seem lost.
  const [state, setState] = useState<{ isOpen: boolean; answered?: Reveal }>(() => {
    const { unsent, workspace } = store.getState();
    const inRow = `${unsentValueKey(form, path)}/`;
    return { isOpen: Object.keys(unsent[workspace.id] ?? {}).some((key) => key.startsWith(inRow)) };
  });
  const isAsked = reveal !== undefined && reveal !== state.answered;
  if (isAsked) setState({ isOpen: true, answered: reveal });
  return [isAsked || state.isOpen, () => setState({ ...state, isOpen: !state.isOpen })];
}

export const SchemaRow = memo(function SchemaRow({
  schema,
  path,
  position,
  title,
  required,
  problems,
  Children,
}: SchemaRowProps): ReactNode {
  const form = useForm();
  const [isOpen, toggle] = useOpen(path);
  const shape = shapeOf(schema, path);
  const name = title ?? String(path.at(-1));

  return (
    <li className={styles.row} data-open={isOpen || undefined}>
      <div role="group" aria-label={name} className={styles.head}>
        <button
          type="button"
          className={styles.toggle}
          aria-expanded={isOpen}
          aria-label={isOpen ? name : undefined}
          onClick={toggle}
        >
          <ChevronRight aria-hidden />
          {!isOpen && <Summary name={name} isTitle={title !== undefined} shape={shape} problems={problems} />}
        </button>
        {isOpen && (
          <div className={styles.identity} {...place(path)}>
            {title ? <span className={styles.title}>{title}</span> : <NameInput path={path} problems={problems} />}
            <KindMenu shape={shape} />
          </div>
        )}
        {required !== undefined && (
          <Checkbox
            className={styles.required}
            checked={required}
            onValue={(checked) => form.edit((tool) => setRequired(tool, path.slice(0, -2), name, checked))}
          >
            Required
          </Checkbox>
        )}
        {isOpen && <RowMenu path={path} name={name} position={position} />}
      </div>
      <div className={styles.body}>
        {isOpen ? (
          <>
            <RowDetails name={name} shape={shape} problems={problems} />
            <Children shape={shape} problems={problems} />
          </>
        ) : (
          <ProblemNotes problems={problems.filter(({ severity }) => severity !== 'hint')} />
        )}
      </div>
    </li>
  );
}, looksTheSame);

interface SummaryProps {
  name: string;
  isTitle: boolean;
  shape: Shape;
  problems: readonly Problem[];
}

function Summary({ name, isTitle, shape, problems }: SummaryProps): ReactNode {
  const description = asString(shape.outer.schema.description) ?? asString(shape.core.schema.description);
  const hints = problems.filter(({ severity }) => severity === 'hint');
  const HintIcon = TONE_ICONS.hint;
  return (
    <span className={styles.summary}>
      <span className={styles.summaryLine}>
        <span className={isTitle ? styles.title : styles.name}>{name}</span>
        <Badge>{kindLabel(shape)}</Badge>
        <span className={styles.glance}>{glanceAt(shape)}</span>
        {hints.length > 0 && (
          <span className={styles.hint} title={hints.map(({ message }) => message).join('\n')}>
            <HintIcon role="img" aria-label={plural(hints.length, 'hint')} />
          </span>
        )}
      </span>
      {description && <span className={styles.description}>{description}</span>}
    </span>
  );
}
