import type { JsonObject } from '../../document/json';
import { hasFractionalStep, patternsOf, schemasOf, WHY_DECIMAL } from '../checks';
import { depthLosses } from './parts';
import { suitsPython } from './pattern';

/** Python's parser takes 200 open brackets. */
const MAX_DEPTH = 190;

const DECIMAL_VALIDATOR = `def multiple_of(validator: Any, step: float, value: Any, schema: Any) -> Any:
    """${WHY_DECIMAL}"""
    if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield ValidationError(f"{value} is not a multiple of {step}")


Validator = validators.extend(Draft202012Validator, {"multipleOf": multiple_of})`;

export interface Checker {
  readonly standardImport?: string;
  readonly libraryImport: string;
  readonly code: string;
}

/** The program's function that checks input, with only the extras that these tools need. */
export function checkerFor(tools: readonly JsonObject[]): Checker {
  const needsDecimals = schemasOf(tools).some(hasFractionalStep);
  const check = `def check(schema: Any, arguments: Any) -> None:
    """Claude's input does not always fit the schema, so nothing runs before it is checked."""
    errors = ${needsDecimals ? 'Validator' : 'Draft202012Validator'}(schema).iter_errors(arguments)
    faults = [f"{error.json_path}: {error.message}" for error in errors]
    if faults:
        raise ValueError("Invalid input: " + "; ".join(faults))`;
  const libraryImport = 'from jsonschema import Draft202012Validator';
  if (!needsDecimals) return { libraryImport, code: check };
  return {
    standardImport: 'from fractions import Fraction',
    libraryImport: `${libraryImport}, ValidationError, validators`,
    code: `${DECIMAL_VALIDATOR}\n\n\n${check}`,
  };
}

export function checkerLosses(tool: JsonObject): string[] {
  const isSuited = schemasOf([tool]).flatMap(patternsOf).every(suitsPython);
  const patterns = isSuited
    ? []
    : ['Python does not read a pattern as JSON Schema does, so checking it may refuse a good call.'];
  return [...patterns, ...depthLosses(tool, MAX_DEPTH)];
}
