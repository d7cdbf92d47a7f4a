import type { ErrorObject } from 'ajv';
import { fromPointer, isArray, type Json, type Path, valueAt } from '../document/json';
import { listOf } from '../words';
import type { InputViolation } from './check-input';
import { describePath, describeTypes, describeValues } from './describe';

export const MAX_VIOLATIONS = 50;
/** Ajv reports these after the errors that explain them. */
const SUMMARY_KEYWORDS = new Set(['if', 'propertyNames']);

/** Turns Ajv's errors into one plain sentence for each fault. */
export function violationsOf(errors: readonly ErrorObject[], input: Json): InputViolation[] {
  const kept: ErrorObject[] = [];
  for (const error of errors) {
    if (error.keyword === 'anyOf' || error.keyword === 'oneOf') kept.push(...closestBranch(error, kept));
    else if (!SUMMARY_KEYWORDS.has(error.keyword)) kept.push(error);
  }
  const violations = kept.slice(0, MAX_VIOLATIONS).map((error) => toViolation(error, input));
  return [...new Map(violations.map((violation) => [violation.message, violation])).values()];
}

/** Takes a failed union's own errors off the end of `earlier`, and returns the few that are worth reading. */
function closestBranch(union: ErrorObject, earlier: ErrorObject[]): ErrorObject[] {
  const isOfBranch = ({ instancePath, schemaPath }: ErrorObject): boolean => {
    const isSiblingKeyword = schemaPath.startsWith(parentOf(union.schemaPath)) && !schemaPath.includes('$defs');
    const isInside = `${instancePath}/`.startsWith(`${union.instancePath}/`);
    return isInside && (schemaPath.startsWith(union.schemaPath) || !isSiblingKeyword);
  };
  const branches = earlier.splice(earlier.findLastIndex((error) => !isOfBranch(error)) + 1);
  if (union.params.passingSchemas) return [union];

  const isWrongType = (error: ErrorObject): boolean =>
    error.keyword === 'type' && error.instancePath === union.instancePath;
  const plausible = branches.filter((error) => !isWrongType(error));
  if (plausible.length === 0 && branches.length > 0) {
    return [{ ...union, keyword: 'type', params: { type: branches.flatMap((error) => error.params.type as string) } }];
  }
  // Errors that came through a `$ref` do not name their branch, so they count as one.
  const branchOf = ({ schemaPath }: ErrorObject): string | undefined =>
    schemaPath.startsWith(union.schemaPath)
      ? schemaPath.slice(union.schemaPath.length).split('/')[1]
      : schemaPath.split('/')[2];
  return new Set(plausible.map(branchOf)).size === 1 ? plausible : [union];
}

function parentOf(schemaPath: string): string {
  return schemaPath.slice(0, schemaPath.lastIndexOf('/') + 1);
}

function toViolation(error: ErrorObject, input: Json): InputViolation {
  const params = error.params as Record<string, string | undefined>;
  const member =
    params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty ?? error.propertyName;
  const holder = typedPath(input, fromPointer(error.instancePath));
  const path = member === undefined ? holder : [...holder, member];
  return { path, message: `${path.length > 0 ? describePath(path) : 'The input'} ${complaint(error)}.` };
}

function complaint({ keyword, params, message, propertyName }: ErrorObject): string {
  if (propertyName !== undefined) return 'is not an allowed key';
  switch (keyword) {
    case 'required':
      return 'is required but missing';
    case 'dependentRequired':
      return `is required when ${params.property} is given`;
    case 'additionalProperties':
    case 'unevaluatedProperties':
      return 'is not a declared parameter';
    case 'type':
      return `must be ${describeTypes([params.type as string | string[]].flat())}`;
    case 'enum':
      return `must be ${describeValues(params.allowedValues as Json[])}`;
    case 'const':
      return `must be ${describeValues([params.allowedValue as Json])}`;
    case 'format':
      return `does not have the format ${params.format}`;
    case 'anyOf':
    case 'oneOf':
      return params.passingSchemas
        ? `fits branches ${listOf((params.passingSchemas as number[]).map((index) => `${index + 1}`))}, and oneOf allows only one`
        : 'fits none of the allowed shapes';
    case 'not':
    case 'false schema':
      return 'is not allowed here';
    default:
      return (message ?? 'is invalid').replace('NOT', 'not').replace('<=', 'at most').replace('>=', 'at least');
  }
}

/** A pointer does not say which of its steps are array indexes. The input does. */
function typedPath(input: Json, keys: readonly string[]): Path {
  return keys.map((key, depth) => (isArray(valueAt(input, keys.slice(0, depth))) ? Number(key) : key));
}
