import type { JsonType } from '../schema/walk';

export interface Keyword {
  readonly help: string;
  /** The types that it constrains. An annotation has none, and outlives a change of type. */
  readonly types?: readonly JsonType[];
  /** Present when the form offers it under "Constraint". A `value` is of the parameter's own type. */
  readonly field?: { readonly label: string; readonly holds: 'text' | 'number' | 'flag' | 'value' | 'values' };
}

const NUMBERS = ['number', 'integer'] as const;
export const SCALARS = ['string', ...NUMBERS, 'boolean'] as const;

const field = (
  label: string,
  holds: NonNullable<Keyword['field']>['holds'],
  help: string,
  types?: readonly JsonType[],
): Keyword => ({ help, types, field: { label, holds } });

/** The schema keywords that the form and the editor's hover explain, in the order that new ones are written. */
export const KEYWORDS: ReadonlyMap<string, Keyword> = new Map([
  ['$schema', { help: 'The dialect. The API reads every schema as 2020-12.' }],
  ['$ref', { help: 'Uses another schema, such as #/$defs/address.' }],
  ['type', { help: 'The kind of value. A list allows several, such as ["string", "null"].' }],
  ['description', { help: 'Tells Claude what to put here. Give the format and an example.' }],
  ['enum', field('Allowed values', 'values', 'The only values that are allowed.', SCALARS)],
  ['const', field('Fixed value', 'value', 'The one value that is allowed.', SCALARS)],
  ['format', field('Format', 'text', 'A well-known form of text, such as date or email.', ['string'])],
  ['pattern', field('Pattern', 'text', 'A regular expression that the text must match.', ['string'])],
  ['minLength', field('Min length', 'number', 'The fewest characters.', ['string'])],
  ['maxLength', field('Max length', 'number', 'The most characters.', ['string'])],
  ['minimum', field('Minimum', 'number', 'The smallest number that is allowed.', NUMBERS)],
  ['exclusiveMinimum', field('Greater than', 'number', 'The number must be above this.', NUMBERS)],
  ['maximum', field('Maximum', 'number', 'The largest number that is allowed.', NUMBERS)],
  ['exclusiveMaximum', field('Less than', 'number', 'The number must be below this.', NUMBERS)],
  ['multipleOf', field('Multiple of', 'number', 'The number must divide by this.', NUMBERS)],
  ['minItems', field('Min items', 'number', 'The fewest items.', ['array'])],
  ['maxItems', field('Max items', 'number', 'The most items.', ['array'])],
  ['uniqueItems', field('Unique items', 'flag', 'Whether every item must differ.', ['array'])],
  ['minProperties', field('Min keys', 'number', 'The fewest members.', ['object'])],
  ['maxProperties', field('Max keys', 'number', 'The most members.', ['object'])],
  [
    'default',
    field('Default', 'value', 'What your code uses when Claude leaves this out. The API does not fill it in.'),
  ],
  ['examples', field('Examples', 'values', 'Values that show what is expected.')],
  ['title', field('Title', 'text', 'A short label. Claude reads it too, so it costs tokens.')],
  ['prefixItems', { help: 'The schemas of the first items, by position.', types: ['array'] }],
  ['items', { help: 'The schema of each item.', types: ['array'] }],
  ['properties', { help: 'The named members, each with its schema.', types: ['object'] }],
  ['required', { help: 'The members that must be present.', types: ['object'] }],
  ['propertyNames', { help: 'The schema of each key.', types: ['object'] }],
  [
    'additionalProperties',
    { help: 'The schema of members that are not named, or false to forbid them.', types: ['object'] },
  ],
  ['anyOf', { help: 'The value must fit at least one of these. Not allowed at the root.' }],
  ['oneOf', { help: 'The value must fit exactly one of these. Not allowed at the root or under strict.' }],
  ['allOf', { help: 'The value must fit all of these. Not allowed at the root.' }],
  ['not', { help: 'The value must not fit this.' }],
  ['$defs', { help: 'Named schemas for $ref to use.' }],
]);

export const DEFINITION_KEYWORDS = ['$defs', 'definitions'] as const;
export const COMBINATORS = ['anyOf', 'oneOf', 'allOf'] as const;
