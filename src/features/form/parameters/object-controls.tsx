import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { setKeyword } from '../../../core/authoring/members';
import type { Located } from '../../../core/authoring/parameter-shape';
import { addParameter } from '../../../core/authoring/parameters';
import { isObject, valueAt } from '../../../core/document/json';
import { remove } from '../../../core/document/operations';
import { uniqueName } from '../../../core/words';
import { Button } from '../../../ui/Button';
import { Checkbox } from '../../../ui/controls';
import { useForm } from '../context';
import { place } from '../places';

export function AddParameter({ parent: { schema, path } }: { parent: Located }): ReactNode {
  const form = useForm();
  const isRoot = path.length === 1;
  const isMalformed = schema.properties != null && !isObject(schema.properties);
  function add(): void {
    const name = uniqueName(
      isRoot ? 'parameter' : 'field',
      (candidate) => valueAt(schema.properties, [candidate]) !== undefined,
    );
    form.edit((tool) => addParameter(tool, path, name));
    form.focus([...path, 'properties', name]);
  }
  return (
    <Button
      variant="link"
      repeatable
      icon={Plus}
      aria-label={isRoot ? 'Add a parameter' : undefined}
      disabledBecause={isMalformed && 'Make properties an object in the JSON first'}
      onClick={add}
    >
      {isRoot ? 'Add' : 'Add a field'}
    </Button>
  );
}

export function ClosedToggle({ object: { schema, path } }: { object: Located }): ReactNode {
  const form = useForm();
  const keywordPath = [...path, 'additionalProperties'];
  if (isObject(schema.additionalProperties)) return null;
  return (
    <Checkbox
      {...place(keywordPath)}
      title="additionalProperties: false. Strict tools need it on every object."
      checked={schema.additionalProperties === false}
      onValue={(closed) =>
        form.edit([closed ? setKeyword(path, 'additionalProperties', { value: false }) : remove(keywordPath)])
      }
    >
      Forbid other keys
    </Checkbox>
  );
}
