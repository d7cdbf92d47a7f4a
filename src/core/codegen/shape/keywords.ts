import { equalJson, type Json, type JsonObject } from '../../document/json';
import { printCompact } from '../../document/print';
import { LIMITS_BY_TYPE } from './forms';

/** The keywords that constrain values of one type, and say nothing about other values. */
const KEYWORDS_BY_TYPE: ReadonlyMap<string, readonly string[]> = new Map<string, readonly string[]>([
  [
    'object',
    [
      'properties',
      'required',
      'additionalProperties',
      'unevaluatedProperties',
      'patternProperties',
      'propertyNames',
      'minProperties',
      'maxProperties',
      'dependentRequired',
      'dependentSchemas',
      'dependencies',
    ],
  ],
  [
    'array',
    [
      ...LIMITS_BY_TYPE.array,
      'items',
      'prefixItems',
      'unevaluatedItems',
      'uniqueItems',
      'contains',
      'minContains',
      'maxContains',
    ],
  ],
  ['string', [...LIMITS_BY_TYPE.string, 'pattern']],
  ['number', LIMITS_BY_TYPE.number],
]);

const FOR_ANY_TYPE = [
  'type',
  'enum',
  'const',
  '$ref',
  '$dynamicRef',
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'if',
  'then',
  'else',
];
const CONSTRAINTS: ReadonlySet<string> = new Set([...FOR_ANY_TYPE, ...[...KEYWORDS_BY_TYPE.values()].flat()]);

/** These place a schema in its document, which the SDKs write anew. To Zod, `id` names a definition. */
const STRUCTURAL: ReadonlySet<string> = new Set([
  '$schema',
  '$id',
  'id',
  '$anchor',
  '$dynamicAnchor',
  '$defs',
  'definitions',
  '__proto__',
]);
/** These depend on their neighbours, and would mean something else beside a rewritten schema. */
const CONTEXTUAL: ReadonlySet<string> = new Set([
  'additionalProperties',
  'unevaluatedProperties',
  'unevaluatedItems',
  'items',
  'type',
]);

export function isConstraint(keyword: string): boolean {
  return CONSTRAINTS.has(keyword);
}

export function keywordsOfType(type: string): readonly string[] {
  return KEYWORDS_BY_TYPE.get(type === 'integer' ? 'number' : type) ?? [];
}

/** The type that a schema without `type` is evidently about. */
export function impliedType(schema: JsonObject): string | undefined {
  return [...KEYWORDS_BY_TYPE].find(([, keywords]) => keywords.some((keyword) => keyword in schema))?.[0];
}

/** Whether a keyword can be left out without changing anything for Claude or for checking. */
export function isIdle(keyword: string, value: Json): boolean {
  if (keyword === 'propertyNames') return equalJson(value, { type: 'string' });
  return STRUCTURAL.has(keyword) || (keyword === 'uniqueItems' && value === false);
}

/** Whether a keyword means the same when copied into a derived schema, where definitions have other names. */
export function canPassOn(keyword: string, value: Json): boolean {
  return !CONTEXTUAL.has(keyword) && !/"\$(ref|dynamicRef)":/.test(printCompact({ [keyword]: value }));
}
