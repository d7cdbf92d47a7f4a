import { betasFor } from '../claude/betas';
import { DEFAULT_MODEL } from '../claude/models';
import { asObject, asString, type JsonObject } from '../document/json';
import { type Subject, subjectOf, switchedOff, type Target } from '../lint/target';
import type { Imported, ReadRequest } from './types';

/** One request of an input, as the checker takes it. Each subject's id is the index of its tool. */
export interface RequestToCheck extends ReadRequest {
  readonly subjects: readonly Subject[];
  readonly target: Target & { readonly request: JsonObject };
}

export function requestsToCheck({ requests, workspace }: Imported, chosenModel?: string): RequestToCheck[] {
  const levels = switchedOff(workspace?.mutedRules ?? []);
  return requests.map(({ tools, body }) => {
    const given: JsonObject = {
      ...asObject(body?.definition),
      ...(chosenModel && { model: chosenModel }),
      ...(tools.length > 0 && { tools: tools.map((tool) => tool.definition) }),
    };
    // The page adds the beta headers that a workspace's tools need.
    const request = workspace ? { ...given, betas: betasFor(given) } : given;
    const subjects = tools.map(({ definition, entry }, index) => ({
      ...(entry ? subjectOf(entry) : { definition }),
      id: String(index),
    }));
    return { tools, body, subjects, target: { model: asString(request.model) ?? DEFAULT_MODEL, request, levels } };
  });
}
