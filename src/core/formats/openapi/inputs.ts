import { API_LIMITS, PROPERTY_KEY } from '../../claude/limits';
import { legalPropertyKey, nameGiver } from '../../claude/names';
import { asArray, asString, entriesOf, isObject, type Json, type JsonObject } from '../../document/json';
import { noteSpelling, writtenEntries } from '../../document/spelling';
import { ANNOTATIONS } from '../../schema/keywords';
import { withKeywords } from '../../schema/rewrite';
import { typesOf } from '../../schema/walk';
import type { Note } from '../types';
import { withoutUnsent } from './dialect';
import { type ApiDocument, type ApiOperation, joinedText, nameIn } from './document';

/** A parameter, or a property of the request body. */
interface Input {
  readonly name: string;
  readonly place: string;
  readonly schema: Json;
  readonly isRequired: boolean;
}

interface Body {
  readonly inputs: readonly Input[];
  /** What is said of the body as a whole, once it is no longer one input. */
  readonly description?: string;
}

/** OpenAPI says to ignore parameters that describe these. */
const RESERVED_HEADER = /^(accept|content-type|authorization)$/i;
const MEDIA_TYPES = [/^application\/json\b/, /\bjson\b/, /form-urlencoded/, /^multipart\//, /./];
/** A body with any other keyword says something that its properties alone would not. */
const MERGEABLE = [
  ...ANNOTATIONS,
  'type',
  'properties',
  'required',
  'allOf',
  'additionalProperties',
  'example',
  'nullable',
];
const DEEPEST_MERGE = 8;

/** An operation's parameters and body as one object schema, whose references still point into the document. */
export function inputSchemaOf(source: ApiOperation, document: ApiDocument, note: Note): JsonObject {
  const parameters = parametersOf(source, document, note);
  const { inputs, description } = bodyOf(source, document, note);
  const keyed = withKeys([...parameters, ...inputs], note);
  const properties = Object.fromEntries(keyed.map(([key, input]) => [key, input.schema]));
  noteSpelling(properties).keyOrder = keyed.map(([key]) => key);
  return {
    type: 'object',
    ...(description && { description }),
    properties,
    required: keyed.filter(([, input]) => input.isRequired).map(([key]) => key),
  };
}

function parametersOf({ shared, operation }: ApiOperation, document: ApiDocument, note: Note): Input[] {
  // The operation's own come last, and so replace a shared one of the same name and place.
  const inputs = new Map<string, Input>();
  for (const given of [...asArray(shared), ...asArray(operation.parameters)]) {
    document.spend();
    const parameter = document.follow(given, note, ['parameters']);
    const name = nameIn(parameter?.name);
    const place = asString(parameter?.in) ?? 'query';
    if (parameter && name === undefined) note('A parameter that has no name is left out.', { omitted: ['parameters'] });
    if (!parameter || name === undefined) continue;
    if (place === 'header' && RESERVED_HEADER.test(name)) {
      note(`The \`${name}\` header is left out: your code sets it.`);
      continue;
    }
    const schema = describedBy(
      parameter,
      parameter.schema ?? mediaOf(parameter.content, document, note)?.schema,
      document,
    );
    inputs.set(`${place} ${name}`, {
      name,
      place,
      schema,
      isRequired: place === 'path' || parameter.required === true,
    });
  }
  return [...inputs.values()];
}

function bodyOf({ operation }: ApiOperation, document: ApiDocument, note: Note): Body {
  const body = document.follow(operation.requestBody, note, ['requestBody']);
  const media = mediaOf(body?.content, document, note);
  if (!body || !media) return { inputs: [] };

  const parts = mergeableParts(media.schema, document, note, 0);
  const properties = new Map<string, Json>();
  for (const [name, schema] of parts?.flatMap((part) => writtenEntries(part.properties)) ?? []) {
    const earlier = properties.get(name);
    properties.set(name, earlier === undefined ? schema : { allOf: [earlier, schema] });
  }
  if (!parts || properties.size === 0) {
    note('A request body that is more than a set of named properties is one parameter, `body`.');
    const schema = describedBy(body, media.schema, document);
    return { inputs: [{ name: 'body', place: 'request', schema, isRequired: body.required === true }] };
  }
  const required = new Set(parts.flatMap((part) => asArray(part.required)));
  if (required.size > 0 && body.required !== true) note('What an optional body requires is required of every call.');
  if (parts.some((part) => part.additionalProperties === false)) {
    note("The body's `additionalProperties: false` is dropped when its properties are merged with the parameters.");
  }
  if ([media, ...parts].some((part) => 'example' in part || 'examples' in part)) {
    note('Examples of a whole body are dropped when its properties are merged with the parameters.');
  }
  return {
    inputs: Array.from(properties, ([name, schema]) => ({
      name,
      place: 'body',
      schema,
      isRequired: required.has(name),
    })),
    description: joinedText([body, ...parts.toReversed()].map((part) => part.description)),
  };
}

/** The plain object schemas that a body is made of, or nothing if it is anything else. */
function mergeableParts(
  given: Json | undefined,
  document: ApiDocument,
  note: Note,
  depth: number,
  inherited?: readonly string[],
): JsonObject[] | undefined {
  const followed = depth < DEEPEST_MERGE ? document.follow(given, note, ['requestBody']) : undefined;
  if (!followed) return undefined;
  document.spend(document.sizeOf(followed));
  const readOnly = document.readOnly.of(followed, inherited);
  const schema = withoutUnsent(followed, readOnly, note);
  const isPlain = Object.keys(schema).every((key) => MERGEABLE.includes(key)) && !schema.additionalProperties;
  if (!isPlain || typesOf(schema).some((type) => type !== 'object' && type !== 'null')) return undefined;

  const members = asArray(schema.allOf).map((member) => mergeableParts(member, document, note, depth + 1, readOnly));
  return members.every((parts) => parts !== undefined) ? [...members.flat(), schema] : undefined;
}

function mediaOf(content: Json | undefined, document: ApiDocument, note: Note): JsonObject | undefined {
  const offered = entriesOf(content);
  const best = MEDIA_TYPES.map((pattern) => offered.find(([type]) => pattern.test(type))).find(Boolean);
  // Since 3.2 a media type may be a reference, and a stream gives the schema of each item.
  const media = best && (document.follow(best[1], note) ?? {});
  return media?.itemSchema && !media.schema ? { ...media, schema: { type: 'array', items: media.itemSchema } } : media;
}

function describedBy(owner: JsonObject, schema: Json | undefined, document: ApiDocument): JsonObject {
  // The owner's description takes the place of the schema's, so it must say both.
  const description =
    owner.description && joinedText([owner.description, document.follow(schema, () => {})?.description]);
  return withKeywords(isObject(schema) ? schema : {}, {
    ...(description ? { description } : {}),
    ...(owner.example !== undefined && { example: owner.example }),
    ...(owner.deprecated === true && { deprecated: true }),
  });
}

/** The first input with a legal name keeps it. Another with that name gets its place in front, as in `body_id`. */
function withKeys(inputs: readonly Input[], note: Note): [string, Input][] {
  const owners = new Map<string, Input>();
  for (const input of inputs) {
    if (PROPERTY_KEY.test(input.name) && !owners.has(input.name)) owners.set(input.name, input);
  }
  const giveKey = nameGiver(API_LIMITS.propertyKeyLength, owners.keys());

  return inputs.map((input) => {
    const { name, place } = input;
    if (owners.get(name) === input) return [name, input];
    const key = giveKey(legalPropertyKey(owners.has(name) ? `${place}_${name}` : name));
    const reason = owners.has(name) ? 'another has that name' : 'Claude does not take that key';
    note(`The ${place} parameter \`${name}\` is called \`${key}\`, since ${reason}.`);
    return [key, input];
  });
}
