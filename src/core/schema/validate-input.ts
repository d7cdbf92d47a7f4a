import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { asArray, asString, isArray, type Json, type JsonObject, valueAt } from '../document/json';
import { messageOf } from '../words';
import { checkExactly } from './big-integers';
import type { InputCheck, InputViolation } from './check-input';
import { compileExactly } from './exact-keywords';
import { compilePattern } from './pattern';
import { violationsOf } from './violations';
import { type SchemaNode, schemaNodes } from './walk';

const KEPT_VALIDATORS = 200;
/** Ajv acts on these, or refuses them. To 2020-12 they are labels and unknown keywords. */
const IGNORED_KEYWORDS = ['$schema', '$async', 'id', 'nullable', 'dependencies'];

const validators = new Map<string, ValidateFunction>();

/** Runs a user's schema, which can take for ever. Outside tests, reach it through a `CheckInput`. */
export function validateInput(schema: Json, input: Json): InputCheck {
  return checkExactly(schema, input, validateDoubles);
}

function validateDoubles(schema: Json, input: Json): InputCheck {
  try {
    const text = JSON.stringify(schema);
    const validate = validatorFor(text, { formats: false });
    const violations = faultsOf(validate, input);
    const dialect = asString(valueAt(schema, ['$schema']));
    if (violations && dialect && !dialect.includes('json-schema.org/')) {
      throw new Error('its $schema may switch keywords off');
    }

    const withFormats = text.includes('"format"') ? faultsOf(validatorFor(text, { formats: true }), input) : undefined;
    const formatMisses = withFormats?.filter(({ message }) => !violations?.some((other) => other.message === message));
    const misses = formatMisses?.length ? { formatMisses } : {};
    return violations ? { status: 'invalid', violations, ...misses } : { status: 'valid', ...misses };
  } catch (error) {
    const cause = error instanceof RangeError ? 'its references go round in a circle' : messageOf(error);
    return { status: 'could-not-check', reason: `The schema cannot be run: ${cause}.` };
  }
}

function faultsOf(validate: ValidateFunction, input: Json): InputViolation[] | undefined {
  return validate(input) ? undefined : violationsOf(validate.errors ?? [], input);
}

function validatorFor(text: string, { formats }: { formats: boolean }): ValidateFunction {
  const key = `${formats} ${text}`;
  const kept = validators.get(key);
  if (kept) return kept;

  // An instance of its own, or a schema's `$id` would still name the version from before the last edit.
  const ajv = new Ajv2020({
    strict: false,
    // Loading the metaschema takes longer than compiling most schemas, and only a reference to it needs it.
    meta: text.includes('"$ref":"http'),
    logger: false,
    allErrors: true,
    ownProperties: true,
    inlineRefs: false,
    validateSchema: false,
    validateFormats: formats,
    formats: fullFormats,
    code: { optimize: false, regExp: Object.assign((pattern: string) => faithfulPattern(pattern), { code: 'RegExp' }) },
  });
  const validate = compileExactly(ajv, forAjv(text));
  if (validators.size >= KEPT_VALIDATORS) validators.clear();
  validators.set(key, validate);
  return validate;
}

/** Outside Unicode mode JavaScript reads `\A` or `\p{L}` as plain letters, which would give a wrong verdict. */
function faithfulPattern(pattern: string): RegExp {
  const compiled = compilePattern(pattern);
  const [misread] = (!compiled.unicode && /\\([AZz]|[pP](?=\{))/.exec(pattern.replaceAll('\\\\', ''))) || [];
  if (misread) throw new Error(`JavaScript cannot read the ${misread} in the pattern ${pattern}`);
  return compiled;
}

/** A copy of the schema that means to Ajv what the original means to the standard. */
function forAjv(text: string): JsonObject {
  const root = JSON.parse(text) as JsonObject;
  const nodes = schemaNodes(root);
  for (const node of nodes) {
    const schema = node.schema as Record<string, unknown>;
    for (const keyword of IGNORED_KEYWORDS) delete schema[keyword];
    // Ajv misreads a `$dynamicRef`, and loops on a `$ref` beside an `$id`. As members of `allOf` both work.
    const refs = [staticTarget(node.schema.$dynamicRef, nodes), node.parent && schema.$id && schema.$ref].filter(
      Boolean,
    );
    if (refs.length > 0) {
      schema.allOf = [...asArray(schema.allOf), ...refs.map(($ref) => ({ $ref }))];
      delete schema.$dynamicRef;
      if (refs.includes(schema.$ref)) delete schema.$ref;
    }
    if (isArray(schema.enum) && schema.enum.length === 0) {
      delete schema.enum;
      schema.not = {};
    }
    // In a loop, Ajv gives an empty list the verdict of `contains` on the list before it.
    if (schema.contains !== undefined && schema.minContains !== 0) schema.minItems ||= 1;
    // Ajv skips a property of this name, but not a pattern that matches it.
    const proto: unknown = Object.getOwnPropertyDescriptor(schema.properties ?? {}, '__proto__')?.value;
    if (proto !== undefined) {
      schema.patternProperties = Object.assign({ '^__proto__$': proto }, schema.patternProperties);
    }
  }
  return root;
}

/** A `$dynamicRef` that has only one anchor to choose from is a plain reference. */
function staticTarget(ref: Json | undefined, nodes: readonly SchemaNode[]): string | undefined {
  if (typeof ref !== 'string') return undefined;
  const anchors = nodes.filter(
    ({ schema }) => typeof schema.$dynamicAnchor === 'string' && ref.endsWith(`#${schema.$dynamicAnchor}`),
  );
  if (anchors.length > 1) throw new Error('a $dynamicRef with several anchors is not supported');
  // Ajv finds no anchor on the root.
  return anchors[0] && !anchors[0].parent && ref.startsWith('#') ? '#' : ref;
}
