import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { setKeyword } from '../../../core/authoring/members';
import type { Located } from '../../../core/authoring/parameter-shape';
import { isObject } from '../../../core/document/json';
import { remove } from '../../../core/document/operations';
import { useActions } from '../../../store/hooks';
import { Button, type ButtonProps } from '../../../ui/Button';
import { Checkbox } from '../../../ui/controls';
import { useForm } from '../context';
import { place } from '../places';

export function AddParameter({ parent: { schema, path }, ...button }: { parent: Located } & ButtonProps): ReactNode {
  const { toolId } = useForm();
  const { addParameter } = useActions();
  const isMalformed = schema.properties != null && !isObject(schema.properties);
  return (
    <Button
      variant="link"
      repeatable
      icon={Plus}
      disabledBecause={isMalformed && 'Make properties an object in the JSON first'}
      onClick={() => addParameter(toolId, path)}
      {...button}
    />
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
