import * as v from 'valibot';
import { HOST_IDS } from '../claude/hosts';
import { CATALOGUE, type RuleHelp } from '../lint/catalogue';
import { LEVELS } from '../workspace/levels';

// The one definition of toolwright.config.json. It validates the file, and the JSON Schema for editors is made from it.

const described = <Schema extends v.GenericSchema>(schema: Schema, description: string): v.GenericSchema =>
  v.optional(v.pipe(schema, v.description(description)));

const filled = v.pipe(v.string(), v.nonEmpty('should not be empty'));
const WHOLE = 'should be a whole number from 1';

function describeRule({ title, severity, isPolicy, isOptIn }: RuleHelp): string {
  if (severity === 'error' && !isPolicy) return `${title}. What the API would reject stays an error at any level.`;
  return `${title}. Default: ${isOptIn ? 'off' : severity}.`;
}

export const RULE_LEVELS = v.strictObject(
  Object.fromEntries(
    CATALOGUE.flatMap(({ rules }) => rules).map((rule) => [rule.id, described(v.picklist(LEVELS), describeRule(rule))]),
  ),
);

export const CONFIG = v.strictObject({
  $schema: described(v.string(), 'Where an editor finds this schema. Toolwright never opens it.'),
  paths: described(
    v.pipe(v.array(filled), v.nonEmpty('should not be empty')),
    "The files and folders that a bare `toolwright lint` checks, from this file's folder. Default: that folder.",
  ),
  model: described(filled, 'The model to check for, as --model gives it.'),
  host: described(v.picklist(HOST_IDS), 'Where the tools are sent, as --host gives it.'),
  tokenCeiling: described(
    v.pipe(v.number(), v.integer(WHOLE), v.minValue(1, WHOLE)),
    'The most estimated tokens that the loaded tools of one request may take.',
  ),
  rules: v.optional(RULE_LEVELS),
  toolRules: described(
    v.record(v.string(), RULE_LEVELS),
    'Levels for single tools, by the name of the tool and then by rule id. They come before `rules`.',
  ),
});
