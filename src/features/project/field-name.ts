import type { Path } from '../../core/document/json';

/** A field as the form calls it: `search › query › description`. */
export function fieldName(owner: string, path: Path): string {
  const steps = path[0] === 'input_schema' && path[1] === 'properties' && path.length > 2 ? path.slice(2) : path;
  return [owner, ...steps].filter((step) => step !== '').join(' › ');
}
