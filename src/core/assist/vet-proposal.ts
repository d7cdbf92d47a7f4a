import { type JsonObject, toPointer } from '../document/json';
import { check } from '../lint/check';
import type { Finding } from '../lint/rule';
import { numbered } from '../lint/target';
import { type Assistant, AssistError } from './ask';

/** What the checker says about one tool among its neighbours, a pair that it is half of included. */
export async function findingsOf(
  tool: JsonObject,
  neighbours: readonly JsonObject[],
  { model, checkInput }: Assistant,
): Promise<Finding[]> {
  const problems = await check(numbered([tool, ...neighbours]), { model }, checkInput);
  return problems.filter(({ toolId, relatedToolId }) => toolId === '0' || relatedToolId === '0');
}

/** A proposal is not blamed for the errors that the tool already had. */
export function refuseNewErrors(findings: readonly Finding[], before: readonly Finding[] = []): void {
  const keyOf = ({ rule, path }: Finding): string => `${rule} ${toPointer(path)}`;
  const known = new Set(before.map(keyOf));
  const errors = findings.filter((finding) => finding.severity === 'error' && !known.has(keyOf(finding)));
  if (errors.length === 0) return;
  throw new AssistError(`The API would reject this proposal. ${errors.map(({ message }) => message).join(' ')}`);
}
