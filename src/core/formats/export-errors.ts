import { checkQuickly } from '../lint/check';
import type { Problem } from '../lint/report';
import { type Subject, targetOf } from '../lint/target';
import type { RequestSettings } from '../workspace/workspace';
import type { Writer } from './types';
import { writesRequest } from './write';

/** What the API would reject in an export, its examples aside. The settings count only in a format that holds them. */
export function exportErrors(writer: Writer, tools: readonly Subject[], settings: RequestSettings): Problem[] {
  const { request, ...target } = targetOf(settings, tools.length > 0);
  return checkQuickly(tools, { ...target, errorsOnly: true, ...(writesRequest(writer) && { request }) });
}
