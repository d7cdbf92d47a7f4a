import type { JsonObject } from '../../document/json';
import { hasFractionalStep, patternsOf, schemasOf, WHY_DECIMAL } from '../checks';
import { indented, lines } from '../syntax';
import { regExpOf } from './syntax';

const TO_REGEXP = `/** JSON Schema's patterns are in Unicode mode, but that refuses some harmless escapes. */
function toRegExp(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "u");
  } catch {
    return new RegExp(pattern);
  }
}
`;

/** Ajv's own `multipleOfPrecision` is an absolute margin, which large amounts exceed. */
const MULTIPLE_OF = `// ${WHY_DECIMAL}
ajv.removeKeyword("multipleOf").addKeyword({
  keyword: "multipleOf",
  type: "number",
  validate: (step: number, value: number) => Number.isInteger(Number((value / step).toPrecision(15))),
  error: { message: ({ schema }) => \`must be a multiple of \${schema}\` },
});`;

/** The program's function that checks input, with only the extras that these tools need. */
export function checker(tools: readonly JsonObject[], toolType: string, schemaField: string): string {
  const schemas = schemasOf(tools);
  const hasOldPattern = schemas.flatMap(patternsOf).some((pattern) => regExpOf(pattern)?.unicode === false);
  const options = lines(
    'allErrors: true,',
    'ownProperties: true,',
    '// Read schemas as the API does: as JSON Schema 2020-12, whatever their labels and extra keywords.',
    'strict: false,',
    'validateSchema: false,',
    'validateFormats: false,',
    hasOldPattern && 'code: { regExp: Object.assign(toRegExp, { code: "toRegExp" }) },',
  );
  const body = lines(
    '// One Ajv for each check, so that no schema can see the $id of another.',
    `const ajv = new Ajv2020({\n${indented(options, '  ')}\n});`,
    schemas.some((schema) => 'id' in schema) && 'ajv.removeKeyword("id");',
    schemas.some(hasFractionalStep) && MULTIPLE_OF,
    `if (ajv.validate<Input>(tool.${schemaField}, input)) return input;`,
    'throw new Error(`Invalid input: ${ajv.errorsText(ajv.errors, { dataVar: "input" })}`);',
  );
  const checked = `/** Claude's input does not always fit the schema, so nothing runs on input that has not passed this. */
function checked<Input>(tool: ${toolType}, input: unknown): Input {
${indented(body, '  ')}
}`;
  return lines(hasOldPattern && TO_REGEXP, checked);
}

export function ajvLosses(tool: JsonObject): string[] {
  const nullables = schemasOf([tool]).filter((schema) => schema.nullable === true);
  return nullables.map((schema) =>
    schema.type
      ? 'Ajv lets null through where a schema says nullable.'
      : 'Ajv refuses nullable without a type, so every call gets an error.',
  );
}
