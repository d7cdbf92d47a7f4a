import { legalPropertyKey, nameGiver } from '../../claude/names';
import { asObject, isObject, type Json, type JsonObject } from '../../document/json';
import { inheritSpelling } from '../../document/spelling';
import { ANNOTATIONS } from '../../schema/keywords';
import { refPath, resolveRef, toRef } from '../../schema/refs';
import { mapSubschemas, withKeywords, withoutKeywords } from '../../schema/rewrite';
import type { Note } from '../types';
import { toJsonSchema, withoutUnsent } from './dialect';
import type { ApiDocument } from './document';
import { fileOf } from './neighbours';

/** Below this many levels a schema goes to `$defs` even if it is used once, so a long chain does not nest for ever. */
const DEEPEST_INLINED = 16;
const LONGEST_DEFINITION_NAME = 100;

interface Definition {
  readonly name: string;
  readonly target: JsonObject;
  readonly readOnly: readonly string[];
}

/**
 * Makes a tool's schema stand alone. A component that it uses once is written in place. One that it uses again goes to
 * `$defs`, which keeps circular references as they are and stops a chain from doubling at each step.
 */
export function bundleSchema(root: JsonObject, document: ApiDocument, note: Note): JsonObject {
  const uses = countUses(root, document);
  const definitions = new Map<JsonObject | string, Definition>();
  const giveName = nameGiver(LONGEST_DEFINITION_NAME);

  function convert(given: Json, keyword: string | undefined, depth: number, inherited?: readonly string[]): Json {
    if (!isObject(given)) return given;
    const readOnly = document.readOnly.of(given, inherited);
    const sent = withoutUnsent(given, readOnly, note);
    const converted = mapSubschemas(sent, (child, holder) =>
      convert(child, holder, depth + 1, holder === 'allOf' ? readOnly : []),
    );
    const { $ref } = converted;
    return toJsonSchema(
      typeof $ref === 'string' ? resolve(converted, $ref, depth, readOnly) : converted,
      keyword,
      note,
    );
  }

  function resolve(schema: JsonObject, ref: string, depth: number, inherited: readonly string[]): JsonObject {
    const siblings = withoutKeywords(schema, ['$ref']);
    const target = asObject(resolveRef(document.root, ref));
    if (!target || !document.follow(target, note)) {
      if (!target) note(document.unresolved(ref), { omitted: [] });
      return siblings;
    }
    const readOnly = document.readOnly.affecting(target, inherited);
    const canMerge = Object.keys(siblings).every((key) => ANNOTATIONS.has(key) || key === 'nullable');
    if (canMerge && uses.get(target) === 1 && depth < DEEPEST_INLINED) {
      return inheritSpelling(
        withKeywords(convert(target, undefined, depth + 1, readOnly) as JsonObject, siblings),
        target,
      );
    }
    // A component that loses properties only in this use gets a definition of its own.
    const key = readOnly.length > 0 ? JSON.stringify([ref, readOnly]) : target;
    if (key !== target) document.spend(document.sizeOf(target));
    const name = definitions.get(key)?.name ?? giveName(legalPropertyKey(componentName(ref)));
    definitions.set(key, { name, target, readOnly });
    return withKeywords(schema, { $ref: toRef(['$defs', name]) });
  }

  const schema = convert(root, undefined, 0) as JsonObject;
  const $defs = new Map<string, Json>();
  // Converting one definition may add others, which the loop then reaches too.
  for (const { name, target, readOnly } of definitions.values()) {
    $defs.set(name, convert(target, undefined, 0, readOnly));
  }
  return $defs.size > 0 ? withKeywords(schema, { $defs: Object.fromEntries($defs) }) : schema;
}

function componentName(ref: string): string {
  const name = String(refPath(ref)?.at(-1) ?? 'root');
  return fileOf(ref)?.path.length === 0 ? name.replace(/^.*\/|\.\w+$/g, '') : name;
}

function countUses(root: JsonObject, document: ApiDocument): Map<JsonObject, number> {
  const uses = new Map<JsonObject, number>([[root, 1]]);

  function visit(schema: Json): Json {
    if (!isObject(schema)) return schema;
    document.spend();
    const target = asObject(resolveRef(document.root, schema.$ref));
    if (target) uses.set(target, (uses.get(target) ?? 0) + 1);
    return mapSubschemas(
      withoutUnsent(schema, document.readOnly.of(schema), () => {}),
      visit,
    );
  }

  for (const schema of uses.keys()) {
    document.spend(document.sizeOf(schema));
    visit(schema);
  }
  return uses;
}
