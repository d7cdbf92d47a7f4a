import { type StrictLimit, schemaUsage, totalStrictUsage } from '../../../budget/strict-usage';
import { STRICT_LIMITS } from '../../../claude/limits';
import { OUTPUT_FORMAT_PATHS } from '../../../claude/request-fields';
import { SOURCES } from '../../../claude/sources';
import { type JsonObject, valueAt } from '../../../document/json';
import { formatCount } from '../../../words';
import type { Remark, RequestRule } from '../../rule';
import { type DoubtfulUsage, doubtfulUsage } from '../../strict/doubtful-usage';
import { hasEarlyStrict } from '../../strict/nodes';
import { requestWith, strictToolTaking } from '../examples';

const NOUNS: Readonly<Record<StrictLimit, string>> = {
  tools: 'strict tools',
  optional: 'optional parameters in strict schemas',
  unions: 'parameters with anyOf or a list of types in strict schemas',
};
/** One schema at exactly the limit was recorded as too complex, so the last few are not safe either. */
const NEAR_LIMIT = 0.9;

const withOptional = (count: number): JsonObject => {
  const properties = Array.from({ length: count }, (_, index) => [`line_${index + 1}`, { type: 'string' }]);
  return requestWith({}, [strictToolTaking(Object.fromEntries(properties) as JsonObject, { required: [] })]);
};

export const strictLimits: RequestRule = {
  id: 'strict-limits',
  scope: 'request',
  severity: 'error',
  title: 'The request is over a limit of strict',
  reason: `Up to 5.5, a request takes ${STRICT_LIMITS.tools} strict tools, with ${STRICT_LIMITS.optional} optional parameters and ${STRICT_LIMITS.unions} parameters of several types among them and the output format. Near the last two, a schema can still be refused as too complex. The limits of later models are unpublished, so there this is a warning.`,
  source: SOURCES.earlierModels,
  examples: { bad: withOptional(STRICT_LIMITS.optional + 1), good: withOptional(2), model: 'claude-sonnet-5-5' },
  check({ body, tools, model }) {
    const strictTools = tools.filter(({ tool }) => tool.strict === true);
    const ofTools = totalStrictUsage(strictTools.map(({ tool }) => tool));
    const doubtful = (kind: keyof DoubtfulUsage): number =>
      strictTools.reduce((sum, tool) => sum + doubtfulUsage(tool)[kind], 0);
    const formatPath = OUTPUT_FORMAT_PATHS.find((each) => valueAt(body, each)) ?? [];
    const ofOutput = schemaUsage(valueAt(body, [...formatPath, 'schema']));
    const path = tools.length > 0 ? ['tools'] : formatPath;

    return (Object.keys(NOUNS) as StrictLimit[]).flatMap((kind): Remark[] => {
      const used = ofTools[kind] + ofOutput[kind];
      const limit = STRICT_LIMITS[kind];
      const count = `The request has ${formatCount(used)} ${NOUNS[kind]}`;
      const warning = (message: string): Remark[] => [{ path, message, severity: 'warning' }];
      if (used > limit && !hasEarlyStrict(model)) {
        return warning(
          `${count}. Models up to 5.5 take ${limit}, and the limit of ${model.id || 'later ones'} is unpublished.`,
        );
      }
      if (used > limit) {
        return kind === 'unions' && used - doubtful('innerUnions') <= limit
          ? warning(`${count}, if a union within a union counts again. ${model.id} takes ${limit}.`)
          : [{ path, message: `${count}, and ${model.id} takes ${limit}.` }];
      }
      if (kind === 'tools') return [];
      if (used + doubtful(kind) > limit) {
        return warning(
          `${count}. If a shared $ref counts at each use, which is unpublished, it is over the limit of ${limit}.`,
        );
      }
      return used < limit * NEAR_LIMIT
        ? []
        : warning(`${count}. So near the limit of ${limit}, it may be refused as too complex.`);
    });
  },
};
