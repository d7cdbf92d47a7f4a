import { betasFor } from '../claude/betas';
import { HOSTS, type HostId } from '../claude/hosts';
import { DEFAULT_MODEL } from '../claude/models';
import { CLOUD_FIELDS, REQUEST_FIELDS } from '../claude/request-fields';
import { asObject, asString, type JsonObject } from '../document/json';
import { type Subject, subjectOf, type Target, unreadOf } from '../lint/target';
import type { RuleLevels } from '../workspace/levels';
import { toolName } from './losses';
import type { Imported, ImportedTool, ReadRequest } from './types';

/** One request of an input, as the checker takes it. Each subject's id is the index of its tool. */
export interface RequestToCheck extends ReadRequest {
  readonly subjects: readonly Subject[];
  readonly target: Target & { readonly request: JsonObject };
}

/** What the user said, which comes before what the input says. */
export interface Chosen {
  readonly errorsOnly?: boolean;
  readonly model?: string;
  readonly host?: HostId;
  readonly tokenCeiling?: number;
  readonly rules?: RuleLevels;
  /** By the name of the tool. */
  readonly toolRules?: Readonly<Record<string, RuleLevels>>;
}

export function requestsToCheck(
  { requests, workspace, source }: Pick<Imported, 'requests' | 'workspace' | 'source'>,
  chosen: Chosen = {},
): RequestToCheck[] {
  const levels = { ...workspace?.levels, ...chosen.rules };
  const tokenCeiling = chosen.tokenCeiling ?? workspace?.tokenCeiling;
  // The requests of a log share their tools, and a subject is checked only once.
  const made = new Map<ImportedTool, Subject>();
  return requests.map(({ tools, body, host: shown, isBatched, together }) => {
    const given: JsonObject = {
      ...(source?.betas && { betas: source.betas }),
      ...asObject(body?.definition),
      ...(chosen.model && { model: chosen.model }),
      ...(tools.length > 0 && { tools: tools.map((tool) => tool.definition) }),
    };
    // The page adds the beta headers that a workspace's tools need.
    const request = workspace ? { ...given, betas: betasFor(given) } : given;
    const subjects = tools.map((tool, index) => {
      const { definition, extras, entry, unread } = tool;
      const known = made.get(tool);
      const subject =
        known?.id === String(index)
          ? known
          : {
              ...(entry ? subjectOf(entry) : { definition, extras, unread: unread?.map(unreadOf) }),
              id: String(index),
              levels: chosen.toolRules
                ? { ...entry?.levels, ...levelsOfTool(chosen, toolName(definition)) }
                : entry?.levels,
            };
      made.set(tool, subject);
      return subject;
    });
    const model = asString(request.model) ?? (isMoreThanTools(request) ? '' : DEFAULT_MODEL);
    // A Converse request stays one when the choice is Bedrock.
    const host = shown && chosen.host === HOSTS[shown].platform ? shown : (chosen.host ?? shown);
    return {
      tools,
      body,
      subjects,
      target: { model, errorsOnly: chosen.errorsOnly, host, request, isBatched, together, levels, tokenCeiling },
    };
  });
}

export function levelsOfTool({ toolRules = {} }: Chosen, name: string): RuleLevels {
  return (Object.hasOwn(toolRules, name) && toolRules[name]) || {};
}

/** Each tool once, although the requests of a log share theirs. */
export function modelsByTool(requests: readonly RequestToCheck[]): Map<ImportedTool, string> {
  return new Map(requests.flatMap(({ tools, target }) => tools.map((tool) => [tool, target.model] as const)));
}

/** A request that names no model may be for any. Tools that come alone are judged for the default one. */
function isMoreThanTools(body: JsonObject): boolean {
  return [...REQUEST_FIELDS, ...CLOUD_FIELDS].some((field) => field !== 'tools' && body[field] !== undefined);
}
