import { betasFor } from '../claude/betas';
import { HOSTS, type HostId } from '../claude/hosts';
import { DEFAULT_MODEL } from '../claude/models';
import { CLOUD_FIELDS, REQUEST_FIELDS } from '../claude/request-fields';
import { asObject, asString, type JsonObject } from '../document/json';
import { type Subject, subjectOf, switchedOff, type Target } from '../lint/target';
import type { Imported, ReadRequest } from './types';

/** One request of an input, as the checker takes it. Each subject's id is the index of its tool. */
export interface RequestToCheck extends ReadRequest {
  readonly subjects: readonly Subject[];
  readonly target: Target & { readonly request: JsonObject };
}

/** What the user said, which comes before what the input says. */
export interface Chosen {
  readonly model?: string;
  readonly host?: HostId;
}

export function requestsToCheck({ requests, workspace }: Imported, chosen: Chosen = {}): RequestToCheck[] {
  const levels = switchedOff(workspace?.mutedRules ?? []);
  return requests.map(({ tools, body, host: shown, isBatched }) => {
    const given: JsonObject = {
      ...asObject(body?.definition),
      ...(chosen.model && { model: chosen.model }),
      ...(tools.length > 0 && { tools: tools.map((tool) => tool.definition) }),
    };
    // The page adds the beta headers that a workspace's tools need.
    const request = workspace ? { ...given, betas: betasFor(given) } : given;
    const subjects = tools.map(({ definition, extras, entry }, index) => ({
      ...(entry ? subjectOf(entry) : { definition, extras }),
      id: String(index),
    }));
    const model = asString(request.model) ?? (isMoreThanTools(request) ? '' : DEFAULT_MODEL);
    // A Converse request stays one when the choice is Bedrock.
    const host = shown && chosen.host === HOSTS[shown].platform ? shown : (chosen.host ?? shown);
    return { tools, body, subjects, target: { model, host, request, isBatched, levels } };
  });
}

/** A request that names no model may be for any. Tools that come alone are judged for the default one. */
function isMoreThanTools(body: JsonObject): boolean {
  return [...REQUEST_FIELDS, ...CLOUD_FIELDS].some((field) => field !== 'tools' && body[field] !== undefined);
}
