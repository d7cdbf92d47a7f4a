import {
  asArray,
  equalJson,
  isArray,
  isInteger,
  isNumeric,
  isObject,
  type Json,
  type JsonObject,
} from '../document/json';
import { ANNOTATIONS } from '../schema/keywords';
import { hasOwnReferences, targetOf } from './targets';

/** Schemas that one value must all fit, with the document that their references start at. */
export interface Schemas {
  readonly root: Json | undefined;
  readonly all: readonly Json[];
}

/** JSON's types, with `number` split so that no two overlap. */
export const KINDS = ['null', 'boolean', 'integer', 'fraction', 'string', 'array', 'object'] as const;
export type Kind = (typeof KINDS)[number];

/** One way to fit a schema, with every reference and union worked out. Two spellings of a schema give the same ones. */
export interface Branch extends Choice {
  readonly root: Json | undefined;
  readonly kind: Kind;
  /** The only values, where they are listed or few. */
  readonly values?: readonly Json[];
}

interface Choice {
  /** The keywords of all of these apply. */
  readonly parts: readonly JsonObject[];
  /** Schemas that the value must not fit: a `not`, and the other members of a `oneOf`. */
  readonly excluded: readonly Json[];
}

/** Ends a comparison that would take too long, or that has no end. */
export class TooComplex extends Error {}

const MOST_CHOICES = 2000;
/** Keywords that say nothing of a value beyond its kind, once the choices are worked out. */
const PLAIN = new Set([...ANNOTATIONS, 'type', 'allOf', 'anyOf', 'oneOf']);
const ANYTHING: Choice = { parts: [], excluded: [] };

export function branchesOf({ root, all }: Schemas): Branch[] {
  const branches: Branch[] = [];
  for (const { parts, excluded } of product(all.map((schema) => choicesFor(schema, root, [])))) {
    for (const kind of KINDS) {
      if (!parts.every((part) => takesKind(part, kind)) || parts.some(({ not }) => takesAll(not, root, kind))) continue;
      const values = listedValues(parts, kind);
      if (values?.length !== 0) branches.push({ parts, excluded, root, kind, values });
    }
  }
  return branches;
}

function choicesFor(schema: Json | undefined, root: Json | undefined, entered: readonly Json[]): Choice[] {
  if (!isObject(schema)) return schema === false ? [] : [ANYTHING];
  if (schema !== root && hasOwnReferences(schema)) throw new TooComplex();
  const own = [{ parts: [schema], excluded: schema.not === undefined ? [] : [schema.not] }];
  if (!(schema.$ref ?? schema.allOf ?? schema.anyOf ?? schema.oneOf ?? schema.nullable)) return own;
  if (entered.includes(schema)) throw new TooComplex();
  const inner = (each: Json | undefined): Choice[] => choicesFor(each, root, [...entered, schema]);
  const exactlyOne = (each: Json, index: number, members: readonly Json[]): Choice[] =>
    inner(each).map(({ parts, excluded }) => ({ parts, excluded: [...excluded, ...members.toSpliced(index, 1)] }));

  const choices = product([
    own,
    inner(targetOf(root, schema.$ref)),
    ...asArray(schema.allOf).map(inner),
    ...(isArray(schema.anyOf) ? [schema.anyOf.flatMap(inner)] : []),
    ...(isArray(schema.oneOf) ? [schema.oneOf.flatMap(exactlyOne)] : []),
  ]);
  return schema.nullable === true ? [...choices, { parts: [{ type: 'null' }], excluded: [] }] : choices;
}

function product([start = [ANYTHING], ...factors]: readonly Choice[][]): Choice[] {
  return factors.reduce((choices, factor) => {
    if (choices.length * factor.length > MOST_CHOICES) throw new TooComplex();
    return choices.flatMap((first) =>
      factor.map((second) => ({
        parts: [...first.parts, ...second.parts],
        excluded: [...first.excluded, ...second.excluded],
      })),
    );
  }, start);
}

function takesKind(part: JsonObject, kind: Kind): boolean {
  if (kind === 'fraction' && isInteger(part.multipleOf)) return false;
  const { type } = part;
  const isNumber = kind === 'integer' || kind === 'fraction';
  if (typeof type === 'string') return type === kind || (isNumber && type === 'number');
  return !isArray(type) || type.includes(kind) || (isNumber && type.includes('number'));
}

/** Whether a schema plainly takes every value of a kind, as the `{}` in Zod 3's `"not": {}` does. */
function takesAll(schema: Json | undefined, root: Json | undefined, kind: Kind): boolean {
  const isPlain = (part: JsonObject): boolean =>
    Object.keys(part).every((key) => (key === '$ref' ? targetOf(root, part.$ref) !== undefined : PLAIN.has(key)));
  return (
    schema !== undefined &&
    choicesFor(schema, root, []).some(
      ({ parts, excluded }) => excluded.length === 0 && parts.every((part) => isPlain(part) && takesKind(part, kind)),
    )
  );
}

function listedValues(parts: readonly JsonObject[], kind: Kind): readonly Json[] | undefined {
  let values: readonly Json[] | undefined = kind === 'null' ? [null] : kind === 'boolean' ? [true, false] : undefined;
  function keep(listed: readonly Json[]): void {
    values = values?.filter((value) => hasValue(listed, value)) ?? listed.filter((value) => kindOf(value) === kind);
  }
  for (const part of parts) {
    if (part.const !== undefined) keep([part.const]);
    if (isArray(part.enum)) keep(part.enum);
  }
  return values;
}

export function hasValue(values: readonly Json[], value: Json): boolean {
  return values.includes(value) || (typeof value === 'object' && values.some((each) => equalJson(each, value)));
}

function kindOf(value: Json): Kind {
  if (isNumeric(value)) return isInteger(value) ? 'integer' : 'fraction';
  if (typeof value === 'object') return value === null ? 'null' : isArray(value) ? 'array' : 'object';
  return typeof value === 'string' ? 'string' : 'boolean';
}

/** What each part says under a keyword. */
export function said({ parts }: Pick<Branch, 'parts'>, keyword: string): Json[] {
  const values: Json[] = [];
  for (const { [keyword]: value } of parts) if (value !== undefined) values.push(value);
  return values;
}

/** Schemas from the same document as a branch. */
export function within({ root }: Branch, ...all: readonly Json[]): Schemas {
  return { root, all };
}
