import { attempt } from '../attempt';
/**
 * Compiles a schema's `pattern`, or throws. JSON Schema asks for Unicode mode, but that refuses harmless escapes
 * such as `\-` that other validators take, so those patterns are read the older way.
 */
export function compilePattern(pattern: string): RegExp {
  return attempt(() => new RegExp(pattern, 'u')) ?? new RegExp(pattern);
}
