import { asArray, type Json, type JsonObject } from '../document/json';
import { printCompact } from '../document/print';
import type { Branch } from './branches';
import { targetOf } from './targets';
import { hasReference } from './untouched';

const UNEVALUATED: Readonly<Record<string, string>> = { object: 'unevaluatedProperties', array: 'unevaluatedItems' };
const EVALUATING = ['items', 'contains', 'additionalProperties', 'patternProperties'];

/** Keywords that are not worked out, each with a text that stays the same only while its meaning does. */
export function opaqueIn({ parts, root, kind }: Branch): [keyword: string, spelling: string][] {
  const found: [string, string][] = [];
  const note = (keyword: string, meaning: Json): number => found.push([keyword, keyword + printCompact(meaning)]);
  const unevaluated = UNEVALUATED[kind] ?? '';
  for (const { $ref, $dynamicRef, [unevaluated]: rest = true } of parts) {
    if ($dynamicRef !== undefined) note('$dynamicRef', root ?? null);
    if ($ref !== undefined && targetOf(root, $ref) === undefined) note('$ref, which leads outside the schema,', $ref);
    if (unevaluated && rest !== true) {
      note(unevaluated, [hasReference(rest) ? (root ?? null) : rest, ...parts.flatMap(whatEvaluates).sort()]);
    }
  }
  return found;
}

function whatEvaluates(part: JsonObject): string[] {
  return [...EVALUATING.filter((keyword) => keyword in part), ...asArray(part.prefixItems).map(() => 'prefixItems')];
}
