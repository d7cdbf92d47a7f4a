import { ArrowRight } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { setKeyword } from '../../../core/authoring/members';
import { setNullable } from '../../../core/authoring/nullable';
import { jsonOnlyKeywords, type Shape } from '../../../core/authoring/parameter-shape';
import { asString } from '../../../core/document/json';
import { remove } from '../../../core/document/operations';
import type { Problem } from '../../../core/lint/report';
import { refPath } from '../../../core/schema/refs';
import type { Entry } from '../../../store/entry';
import { useActions } from '../../../store/hooks';
import { LinkButton } from '../../../ui/Button';
import { Checkbox, TextArea } from '../../../ui/controls';
import { useForm } from '../context';
import { ProblemNotes } from '../ProblemNotes';
import { place } from '../places';
import { JsonRow } from '../Section';
import { holdsOtherThanText } from '../typed-text';
import { Constraints } from './Constraints';
import { ownProblems } from './children';

export function RowDetails({
  name,
  shape,
  problems,
}: {
  name: string;
  shape: Shape;
  problems: readonly Problem[];
}): ReactNode {
  const form = useForm();
  const { kind, outer, core } = shape;
  const described = outer.schema.description === undefined && core.schema.description !== undefined ? core : outer;
  const descriptionPath = [...described.path, 'description'];
  const target = refPath(core.schema.$ref);
  const jsonOnly = [...new Set([outer, core])].flatMap(({ schema, path }) =>
    jsonOnlyKeywords(schema).map((keyword) => [...path, keyword]),
  );

  function describe(value: string): void {
    form.type(descriptionPath, [
      value ? setKeyword(described.path, 'description', { value }) : remove(descriptionPath),
    ]);
  }

  return (
    <>
      {holdsOtherThanText(described.schema.description) ? (
        <JsonRow path={descriptionPath} />
      ) : (
        <TextArea
          rows={1}
          aria-label={`Description of ${name}`}
          placeholder="What to put here, with an example."
          {...place(descriptionPath)}
          value={asString(described.schema.description) ?? ''}
          onValue={describe}
        />
      )}
      <Constraints shape={shape} problems={problems}>
        {kind !== 'null' &&
          (kind !== 'any' || core.schema.enum || core.schema.const !== undefined || shape.nullable) && (
            <Nullable shape={shape} />
          )}
        {target && (
          <LinkButton icon={ArrowRight} onClick={() => form.focus(['input_schema', ...target])}>
            Go to the definition
          </LinkButton>
        )}
      </Constraints>
      {jsonOnly.map((path) => (
        <JsonRow key={path.join('/')} path={path} />
      ))}
      <ProblemNotes problems={ownProblems(problems, core)} />
    </>
  );
}

/** There are several ways to write null, so a second click takes back the first and does not choose one afresh. */
function Nullable({ shape }: { shape: Shape }): ReactNode {
  const form = useForm();
  const { notify, dismissToast } = useActions();
  const last = useRef<Entry>(undefined);

  function toggle(nullable: boolean): void {
    if (last.current?.isCurrent()) {
      last.current.cancel();
      last.current = undefined;
      return dismissToast();
    }
    last.current = form.beginEntry();
    last.current.attempt((_, document) => setNullable(document, shape, nullable));
    if (!nullable && shape.outer.schema.default === null) notify('Removed the default too, since it was null.');
  }

  return (
    <Checkbox checked={shape.nullable} onValue={toggle}>
      Nullable
    </Checkbox>
  );
}
