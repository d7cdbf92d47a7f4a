import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { setNullable } from '../../../core/authoring/change-kind';
import { setKeyword } from '../../../core/authoring/members';
import { jsonOnlyKeywords, type Shape } from '../../../core/authoring/parameter-shape';
import { asString } from '../../../core/document/json';
import { remove } from '../../../core/document/operations';
import type { Problem } from '../../../core/lint/report';
import { refPath } from '../../../core/schema/refs';
import { Button } from '../../../ui/Button';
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
            <Checkbox checked={shape.nullable} onValue={(nullable) => form.edit(setNullable(shape, nullable))}>
              Nullable
            </Checkbox>
          )}
        {target && (
          <Button variant="link" icon={ArrowRight} onClick={() => form.focus(['input_schema', ...target])}>
            Go to the definition
          </Button>
        )}
      </Constraints>
      {jsonOnly.map((path) => (
        <JsonRow key={path.join('/')} path={path} />
      ))}
      <ProblemNotes problems={ownProblems(problems, core)} />
    </>
  );
}
