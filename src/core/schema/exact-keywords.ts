import type { Ajv2020, ErrorObject, FuncKeywordDefinition, ValidateFunction } from 'ajv/dist/2020.js';
import type { DataValidateFunction } from 'ajv/dist/types/index.js';
import {
  asArray,
  entriesOf,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  toPointer,
  valueAt,
} from '../document/json';
import { compilePattern } from './pattern';
import { resolveRef, toRef } from './refs';
import { schemaNodes } from './walk';

const ROOT = 'toolwright:root';

/** Compiles a schema, with our own code for the three keywords on which Ajv gives wrong verdicts. */
export function compileExactly(ajv: Ajv2020, root: JsonObject): ValidateFunction {
  const nodes = schemaNodes(root);
  const paths = new Map(nodes.map(({ schema, path }) => [schema, path]));
  const hasInnerIds = nodes.some(({ schema, parent }) => parent && schema.$id !== undefined);

  function errorsOf(schema: Json | undefined, value: Json): readonly Partial<ErrorObject>[] {
    if (!isObject(schema)) return schema === false ? [{ keyword: 'false schema', params: {} }] : [];
    const validate = ajv.getSchema(ROOT + toRef(paths.get(schema) ?? []));
    return validate?.(value) ? [] : (validate?.errors ?? []);
  }
  const fits = (schema: Json | undefined, value: Json): boolean => errorsOf(schema, value).length === 0;

  function referent({ $ref }: JsonObject): Json | undefined {
    const target = hasInnerIds ? undefined : resolveRef(root, $ref);
    if ($ref === undefined || typeof target === 'boolean' || (isObject(target) && paths.has(target))) return target;
    throw new Error('what is unevaluated cannot be told beside a reference to an $id or an anchor');
  }

  /** The schemas that have a say in this same value. Where one of those fails, so does the whole. */
  function applied(schema: JsonObject, value: Json): JsonObject[] {
    const branches = [...asArray(schema.anyOf), ...asArray(schema.oneOf)].filter((branch) => fits(branch, value));
    const condition = schema.if === undefined ? [] : fits(schema.if, value) ? [schema.if, schema.then] : [schema.else];
    const dependents = entriesOf(schema.dependentSchemas).flatMap(([name, dependent]) =>
      isObject(value) && Object.hasOwn(value, name) ? [dependent] : [],
    );
    const inner = [referent(schema), ...asArray(schema.allOf), ...branches, ...condition, ...dependents];
    return [schema, ...inner.filter(isObject).flatMap((member) => applied(member, value))];
  }

  function evaluates(schema: JsonObject, key: string | number, member: Json): boolean {
    if (typeof key === 'number') {
      const isContained = schema.contains !== undefined && fits(schema.contains, member);
      return schema.items !== undefined || key < asArray(schema.prefixItems).length || isContained;
    }
    return (
      schema.additionalProperties !== undefined ||
      valueAt(schema.properties, [key]) !== undefined ||
      entriesOf(schema.patternProperties).some(([pattern]) => compilePattern(pattern).test(key))
    );
  }

  function unevaluated(keyword: string, type: 'object' | 'array'): FuncKeywordDefinition {
    function compile(rest: Json, parent: JsonObject): DataValidateFunction {
      const validate: DataValidateFunction = (value: Json, context) => {
        const schemas = applied(parent, value);
        if (schemas.some((schema) => schema !== parent && schema[keyword] !== undefined)) return true;
        const members: [string | number, Json][] = isArray(value) ? [...value.entries()] : entriesOf(value);
        const left = members.filter((member) => !schemas.some((schema) => evaluates(schema, ...member)));
        const { instancePath = '' } = context ?? {};
        validate.errors = left.flatMap(([key, member]) =>
          rest === false && type === 'object'
            ? [{ keyword, instancePath, params: { unevaluatedProperty: key } }]
            : errorsOf(rest, member).map((error) => ({
                ...error,
                instancePath: instancePath + toPointer([key]) + (error.instancePath ?? ''),
              })),
        );
        return validate.errors.length === 0;
      };
      return validate;
    }
    return { keyword, type, compile };
  }

  const keywords = [
    unevaluated('unevaluatedProperties', 'object'),
    unevaluated('unevaluatedItems', 'array'),
    MULTIPLE_OF,
  ];
  for (const definition of keywords) ajv.removeKeyword(String(definition.keyword)).addKeyword(definition);
  return ajv.addSchema(root, ROOT).compile(root);
}

/** In decimals, because binary division is inexact: 1234567.89 / 0.01 is off in the eighth place. */
const MULTIPLE_OF: FuncKeywordDefinition = {
  keyword: 'multipleOf',
  type: 'number',
  schemaType: 'number',
  errors: false,
  error: { message: ({ schema }) => `must be a multiple of ${schema}` },
  validate(step: number, value: number) {
    const [unit, given] = [decimalOf(step), decimalOf(value)];
    const scaled = ({ digits, power }: typeof unit): bigint =>
      digits * 10n ** BigInt(power - Math.min(unit.power, given.power));
    return scaled(given) % scaled(unit) === 0n;
  },
};

function decimalOf(value: number): { digits: bigint; power: number } {
  const [, whole = '', fraction = '', exponent = ''] = /^-?(\d)\.?(\d*)e(.+)$/.exec(value.toExponential()) ?? [];
  return { digits: BigInt(whole + fraction), power: Number(exponent) - fraction.length };
}
