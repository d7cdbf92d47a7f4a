import type { ReactNode } from 'react';
import { changeKind, type NewKind } from '../../../core/authoring/change-kind';
import { DEFINITION_KEYWORDS } from '../../../core/authoring/keywords';
import type { Shape } from '../../../core/authoring/parameter-shape';
import { entriesOf, valueAt } from '../../../core/document/json';
import { toRef } from '../../../core/schema/refs';
import { listOf } from '../../../core/words';
import { definitionOf } from '../../../core/workspace/tools';
import { useTool } from '../../../store/hooks';
import { Menu, MenuItem, MenuSeparator } from '../../../ui/Menu';
import { useForm } from '../context';
import { place } from '../places';
import { kindName } from './summary';

const KINDS: readonly (readonly [Extract<NewKind, string>, string])[] = [
  ['string', 'text'],
  ['integer', 'a whole number'],
  ['number', 'any number'],
  ['boolean', 'true or false'],
  ['array', 'a list'],
  ['object', 'named fields'],
  ['map', 'free keys'],
  ['anyOf', 'any of several'],
  ['oneOf', 'exactly one of several'],
  ['null', 'nothing'],
  ['any', 'no limit'],
];

/** A menu rather than a select: arrow keys in a closed select would apply each type they pass, dropping keywords. */
export function KindMenu({ shape }: { shape: Shape }): ReactNode {
  return (
    <Menu
      label={kindName(shape)}
      hasChevron
      aria-label={`Type: ${kindName(shape)}`}
      {...place([...shape.core.path, 'type'])}
    >
      <Choices shape={shape} />
    </Menu>
  );
}

function Choices({ shape }: { shape: Shape }): ReactNode {
  const form = useForm();
  const tool = useTool(form.toolId);
  const definition = tool && definitionOf(tool);
  const targets = DEFINITION_KEYWORDS.flatMap((keyword) =>
    entriesOf(valueAt(definition, ['input_schema', keyword])).map(([name]) => ({ name, $ref: toRef([keyword, name]) })),
  );

  function choose(kind: NewKind): void {
    const { operations, lost } = changeKind(shape, kind);
    const announce = lost.length > 0 ? `Changed the type, and removed ${listOf(lost)}.` : undefined;
    form.edit(operations, { label: 'Change the type', announce });
  }

  return (
    <>
      {KINDS.map(([kind, detail]) => (
        <MenuItem key={kind} checked={kind === shape.kind} detail={detail} onSelect={() => choose(kind)}>
          {kind}
        </MenuItem>
      ))}
      <MenuSeparator />
      {targets.map(({ name, $ref }) => (
        <MenuItem key={$ref} checked={shape.core.schema.$ref === $ref} detail="$ref" onSelect={() => choose({ $ref })}>
          {name}
        </MenuItem>
      ))}
      {targets.length === 0 && (
        <MenuItem
          checked={false}
          detail="needs a shared definition"
          disabledBecause="Add one under Whole schema"
          onSelect={() => {}}
        >
          $ref
        </MenuItem>
      )}
    </>
  );
}
