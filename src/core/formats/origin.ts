import { type Json, type Path, valueAt } from '../document/json';
import type { Operation } from '../document/operations';
import type { Fix } from '../lint/rule';
import type { Source } from './text/source';
import type { Located } from './types';

/** The place in the input that a path in Claude's shape came from, or the nearest one that exists there. */
export function sourcePath(source: Source, { origin }: Located, path: Path): Path {
  if (!origin.fields) return [...origin.path, ...path];
  const field = fieldPath(origin.fields, path);
  const full = field ? [...origin.path, ...field, ...path.slice(1)] : origin.path;
  let value: Json | undefined = source.value;
  for (const [index, key] of full.entries()) {
    value = valueAt(value, [key]);
    if (value === undefined) return full.slice(0, index);
  }
  return full;
}

/**
 * A fix as operations on the tool as its own format has it. There are none when it touches a field that the input's format lacks, or one that
 * was rewritten on the way in, since the same edit would mean something else there.
 */
export function sourceOperations(
  source: Source,
  { definition, origin }: Located,
  { operations }: Fix,
): readonly Operation[] | undefined {
  const { fields } = origin;
  if (!fields) return operations;

  const mapped: Operation[] = [];
  for (const operation of operations) {
    const { op, path } = operation;
    const field = fieldPath(fields, path);
    if (!field || (path.length === 1 && (op === 'rename' || op === 'move'))) return undefined;
    const start = [...origin.path, ...field];
    if (valueAt(source.value, start) !== valueAt(definition, path.slice(0, 1))) return undefined;
    mapped.push({ ...operation, path: [...field, ...path.slice(1)] });
  }
  return mapped;
}

function fieldPath(fields: Readonly<Record<string, Path>>, [field]: Path): Path | undefined {
  return field !== undefined && Object.hasOwn(fields, field) ? fields[field] : undefined;
}
