import { Plus } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { COMBINATORS, DEFINITION_KEYWORDS } from '../../../core/authoring/keywords';
import { setKeyword } from '../../../core/authoring/members';
import { jsonOnlyKeywords } from '../../../core/authoring/parameter-shape';
import { entriesOf, isObject, type JsonObject } from '../../../core/document/json';
import { set } from '../../../core/document/operations';
import type { Problem } from '../../../core/lint/report';
import { uniqueName } from '../../../core/words';
import { LinkButton } from '../../../ui/Button';
import { Disclosure } from '../../../ui/Disclosure';
import { useForm } from '../context';
import formStyles from '../form.module.css';
import { ProblemNotes } from '../ProblemNotes';
import { JsonRow, Section } from '../Section';
import { Constraints } from './Constraints';
import { ownProblems } from './children';
import { AddParameter, ClosedToggle } from './object-controls';
import { NamedRows, UnnamedRows } from './rows';
import { showsTheSame } from './unchanged';

const PATH = ['input_schema'];

export const RootSchema = memo(function RootSchema({
  schema,
  problems,
}: {
  schema: JsonObject;
  problems: readonly Problem[];
}): ReactNode {
  const root = { schema, path: PATH };
  const holders = DEFINITION_KEYWORDS.filter((keyword) => entriesOf(schema[keyword]).length > 0);
  const takesNothing = ['properties', '$ref', ...COMBINATORS].every(
    (key) => Object.keys(schema[key] ?? {}).length === 0,
  );
  return (
    <>
      <Section
        title="Parameters"
        path={PATH}
        action={
          <AddParameter parent={root} aria-label="Add a parameter">
            Add
          </AddParameter>
        }
      >
        {takesNothing && <p className="muted-detail">None yet. A tool may take no input.</p>}
        <NamedRows parent={root} keyword="properties" problems={problems} />
        {entriesOf(schema.properties).length > 0 && (
          <AddParameter parent={root} className={formStyles.start}>
            Add another parameter
          </AddParameter>
        )}
        <UnnamedRows parent={root} problems={problems} />
        {jsonOnlyKeywords(schema).map((keyword) => (
          <JsonRow key={keyword} path={[...PATH, keyword]} />
        ))}
        <ProblemNotes problems={ownProblems(problems, root)} />
        <Disclosure summary="Whole schema">
          <div className={formStyles.section}>
            <div className={formStyles.inline}>
              <ClosedToggle object={root} />
              {holders.length === 0 && <AddDefinition root={schema} keyword="$defs" />}
            </div>
            <Constraints shape={{ kind: 'object', nullable: false, outer: root, core: root }} problems={problems} />
          </div>
        </Disclosure>
      </Section>
      {holders.map((keyword) => (
        <Section
          key={keyword}
          title={keyword === '$defs' ? 'Shared definitions' : 'Definitions'}
          action={<AddDefinition root={schema} keyword={keyword} />}
        >
          <NamedRows parent={root} keyword={keyword} problems={problems} />
        </Section>
      ))}
    </>
  );
}, showsTheSame);

function AddDefinition({ root, keyword }: { root: JsonObject; keyword: string }): ReactNode {
  const form = useForm();
  function add(): void {
    const held = root[keyword];
    const name = uniqueName('definition', (candidate) => isObject(held) && Object.hasOwn(held, candidate));
    const schema = { type: 'object', properties: {} };
    form.edit([
      isObject(held) ? set([...PATH, keyword, name], schema) : setKeyword(PATH, keyword, { value: { [name]: schema } }),
    ]);
    form.focus([...PATH, keyword, name]);
  }
  return (
    <LinkButton repeatable icon={Plus} onClick={add}>
      Shared definition
    </LinkButton>
  );
}
