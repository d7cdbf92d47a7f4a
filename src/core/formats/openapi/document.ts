import {
  asObject,
  asString,
  entriesOf,
  isNumeric,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  toPointer,
} from '../../document/json';
import { INPUT_LIMITS } from '../../input-limits';
import { resolveRef } from '../../schema/refs';
import { ImportError } from '../import-error';
import { TOO_LARGE_EXPANDED } from '../text/decode';
import type { Note } from '../types';
import { fileOf, type Joined } from './neighbours';
import { ReadOnlyProperties } from './read-only';

/** Each schema that is visited counts as at least this many bytes, which bounds the time as well as the size. */
const BYTES_PER_SCHEMA = 40;

/** An OpenAPI document, with an allowance for how much may be made of it: each tool copies the schemas that it uses. */
export class ApiDocument {
  readonly readOnly: ReadOnlyProperties;
  private spent = 0;
  private readonly sizes = new WeakMap<object, number>();

  constructor(
    readonly root: JsonObject,
    private readonly failures: Joined['failures'],
  ) {
    this.readOnly = new ReadOnlyProperties(root);
  }

  spend(bytes = BYTES_PER_SCHEMA): void {
    this.spent += bytes;
    if (this.spent > 2 * INPUT_LIMITS.bytes) throw new ImportError(`${TOO_LARGE_EXPANDED} Import a part of the API.`);
  }

  /** About how long a value is when written out, without walking a shared part twice. */
  sizeOf(value: Json | undefined): number {
    if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value.length : 1;
    let size = this.sizes.get(value);
    size ??= Object.entries(value).reduce((sum, [key, member]) => sum + key.length + this.sizeOf(member), 0);
    this.sizes.set(value, size);
    return size;
  }

  /** What an object stands for once its references are followed. Members beside a reference override the target's. */
  follow(value: Json | undefined, note: Note, omitted: Path = []): JsonObject | undefined {
    let current = asObject(value);
    const seen = new Set<string>();
    while (typeof current?.$ref === 'string') {
      this.spend();
      const { $ref, ...siblings } = current;
      const target = seen.has($ref) ? undefined : resolveRef(this.root, $ref);
      if (!isObject(target)) {
        note(this.unresolved($ref), { omitted });
        return undefined;
      }
      seen.add($ref);
      current = Object.keys(siblings).length > 0 ? { ...target, ...siblings } : target;
    }
    return current;
  }

  unresolved(ref: string): string {
    const { file, path = [] } = fileOf(ref) ?? {};
    const written = file === undefined ? ref : `${file}${path.length > 0 ? `#${toPointer(path)}` : ''}`;
    const nowhere = ref.startsWith('#') ? 'it leads nowhere' : 'only relative paths are followed';
    return `\`${written}\` is left out: ${this.failures.get(file ?? '') ?? nowhere}.`;
  }
}

export interface ApiOperation {
  readonly method: string;
  readonly route: string;
  readonly operation: JsonObject;
  /** The parameters that all operations of its route share. */
  readonly shared: Json | undefined;
  readonly path: Path;
}

const METHODS = /^(get|put|post|delete|options|head|patch|trace|query)$/;

export function operationsOf(document: ApiDocument, note: Note): ApiOperation[] {
  return Object.entries(asObject(document.root.paths) ?? {}).flatMap(([route, given]) => {
    const item = (route.startsWith('x-') ? undefined : document.follow(given, note, ['paths', route])) ?? {};
    const listed = [
      ...entriesOf(item).flatMap(([key, value]) => (METHODS.test(key) ? { value, at: [key] } : [])),
      ...entriesOf(item.additionalOperations).map(([key, value]) => ({ value, at: ['additionalOperations', key] })),
    ];
    return listed.flatMap(({ value, at }) => {
      const [path, method = ''] = [['paths', route, ...at], at.at(-1)];
      if (!isObject(value)) note(`\`${method} ${route}\` is left out: it is not an object.`, { omitted: path });
      const operation = document.follow(value, note, path);
      return operation ? { method: method.toLowerCase(), route, operation, shared: item.parameters, path } : [];
    });
  });
}

export function trimmedText(value: Json | undefined): string {
  return asString(value)?.trim() ?? '';
}

export function asSentence(text: string): string {
  return /[\p{L}\p{N})]$/u.test(text) ? `${text}.` : text;
}

/** Several descriptions of one thing as one text, saying nothing twice. */
export function joinedText(values: readonly (Json | undefined)[]): string {
  let joined = '';
  for (const text of values.map(trimmedText)) {
    if (text.startsWith(joined.replace(/\.$/, ''))) joined = text.length > joined.length ? text : joined;
    else if (!joined.includes(text)) joined = `${asSentence(joined)} ${text}`;
  }
  return joined;
}

/** YAML reads a name such as 2024 as a number. */
export function nameIn(value: Json | undefined): string | undefined {
  return isNumeric(value) ? String(value) : asString(value);
}
