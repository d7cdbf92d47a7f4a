import { attempt } from '../attempt';
import { fromPointer, type Json, type Path, toPointer, valueAt } from '../document/json';

/** The path that a local reference such as `#/$defs/place` names. Anchors and other documents have none. */
export function refPath(ref: Json | undefined): Path | undefined {
  if (typeof ref !== 'string' || (ref !== '#' && !ref.startsWith('#/'))) return undefined;
  return fromPointer(attempt(() => decodeURIComponent(ref.slice(1))) ?? ref.slice(1));
}

export function toRef(path: Path): string {
  return `#${toPointer(path).replace(/[%\s#"]/g, encodeURIComponent)}`;
}

/** What a local reference points at, one step only. */
export function resolveRef(root: Json | undefined, ref: Json | undefined): Json | undefined {
  const path = refPath(ref);
  return path && valueAt(root, path);
}
