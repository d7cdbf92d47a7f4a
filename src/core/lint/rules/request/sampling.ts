import { API_VERSION } from '../../../claude/limits';
import { LAST_SAMPLING_VERSION, SAMPLING_FIELDS } from '../../../claude/request-fields';
import { SOURCES } from '../../../claude/sources';
import { asString } from '../../../document/json';
import { remove } from '../../../document/operations';
import { suggestion } from '../../fixes';
import type { RequestRule } from '../../rule';
import { requestWith } from '../examples';

export const sampling: RequestRule = {
  id: 'sampling',
  scope: 'request',
  severity: 'error',
  title: 'The request sets temperature, top_p or top_k',
  reason: `API version ${API_VERSION}, which the TypeScript SDK 1.x always sends, refuses these on every model. Samples written for version 2023-06-01 are out of date.`,
  source: SOURCES.versioning,
  examples: { bad: requestWith({ temperature: 0 }), good: requestWith({}) },
  check({ body, model: { host, facts } }) {
    // A cloud request says its version in the body, or leaves it to the SDK. Older ones leave this to the model.
    const version = asString(body.anthropic_version);
    const isCurrent = version ? version.endsWith(API_VERSION) : host.platform === 'anthropic';
    const isOlder = version ? !isCurrent : host.id === 'bedrock-converse';
    if (isOlder && (facts?.version ?? 0) <= LAST_SAMPLING_VERSION) return [];
    return SAMPLING_FIELDS.filter((field) => body[field] !== undefined).map((field) => ({
      path: [field],
      message: isCurrent
        ? `API version ${API_VERSION} refuses ${field} on every model.`
        : `Models after ${LAST_SAMPLING_VERSION} may refuse ${field}, and so does every model under API version ${API_VERSION}.`,
      severity: isCurrent ? 'error' : 'warning',
      fixes: [suggestion('Remove it', remove([field]))],
    }));
  },
};
