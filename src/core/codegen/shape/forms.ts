import { type Json, type JsonObject, rounded } from '../../document/json';

/** A schema reduced to what type systems can say. TypeScript, Zod and Python types are all written from this. */
export type Shape = Form & {
  /** The keywords that the form does not stand for. They are passed on to Claude, and nothing checks them. */
  readonly notes: JsonObject;
};

export type Form =
  | { readonly kind: 'any' | 'never' | 'null' | 'boolean' }
  | { readonly kind: 'string'; readonly limits: Limits; readonly pattern?: string }
  | { readonly kind: 'number' | 'integer'; readonly limits: Limits }
  | { readonly kind: 'literal'; readonly values: readonly Json[] }
  | ArrayForm
  | ObjectForm
  /** `exclusive` is a `oneOf` whose members may overlap, so that a value which fits two of them is refused. */
  | { readonly kind: 'union'; readonly members: readonly Shape[]; readonly exclusive: boolean }
  | { readonly kind: 'reference'; readonly definition: Definition };

export interface ArrayForm {
  readonly kind: 'array';
  readonly prefix: readonly Shape[];
  readonly items: Shape;
  readonly limits: Limits;
}

export interface ObjectForm {
  readonly kind: 'object';
  readonly fields: readonly Field[];
  /** What undeclared keys may hold: `any` for an open object, `never` for a closed one. */
  readonly rest: Shape;
}

export interface Field {
  readonly key: string;
  readonly shape: Shape;
  readonly required: boolean;
}

export const LIMITS_BY_TYPE = {
  string: ['minLength', 'maxLength'],
  number: ['minimum', 'exclusiveMinimum', 'maximum', 'exclusiveMaximum', 'multipleOf'],
  array: ['minItems', 'maxItems'],
} as const;
export type LimitKeyword = (typeof LIMITS_BY_TYPE)[keyof typeof LIMITS_BY_TYPE][number];
export type Limits = ReadonlyMap<LimitKeyword, number | bigint>;

/** The target of a `$ref`. */
export interface Definition {
  readonly name: string;
  shape: Shape;
  /** Whether something refers to it before its own end. */
  recursive: boolean;
}

export interface InputShape {
  readonly root: Shape & ObjectForm;
  /** Each comes after those it uses, recursion aside. */
  readonly definitions: readonly Definition[];
  /** Where the shapes accept or refuse other input than the schema does. */
  readonly differences: readonly string[];
}

export const ANY: Shape = { kind: 'any', notes: {} };
export const NEVER: Shape = { kind: 'never', notes: {} };

/** What a shape stands for, past any references. */
export function resolved(shape: Shape): Shape {
  return shape.kind === 'reference' ? resolved(shape.definition.shape) : shape;
}

/** Whether some value might fit both. It may say yes wrongly, but never no. */
export function mayOverlap(first: Shape, second: Shape, { lookInside = true } = {}): boolean {
  const [a, b] = [resolved(first), resolved(second)];
  if (a.kind === 'never' || b.kind === 'never') return false;
  if (a.kind === 'literal' && b.kind === 'literal') return a.values.some((value) => b.values.includes(value));
  if (a.kind === 'object' && b.kind === 'object') return !lookInside || !(excludes(a, b) || excludes(b, a));
  const [typesA, typesB] = [looseTypes(a), looseTypes(b)];
  return !typesA || !typesB || typesA.some((type) => typesB.includes(type));
}

/** Whether `a` requires a key that `b` forbids, or gives another value. */
function excludes(a: ObjectForm, b: ObjectForm): boolean {
  return a.fields.some(({ key, shape, required }) => {
    const other = b.fields.find((field) => field.key === key)?.shape ?? b.rest;
    return required && !mayOverlap(shape, other, { lookInside: false });
  });
}

function looseTypes(shape: Shape): readonly string[] | undefined {
  if (shape.kind === 'any' || shape.kind === 'union') return undefined;
  if (shape.kind === 'literal') return shape.values.map((value) => (value === null ? 'null' : typeof rounded(value)));
  return [shape.kind === 'integer' ? 'number' : shape.kind];
}
