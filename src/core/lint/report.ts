import type { Range } from '../document/parse';
import type { Finding, Severity } from './rule';

/** A finding in a set of tools. Its path starts at its tool, or else at the request body. */
export interface Problem extends Finding {
  /** Absent when the problem is in the request's settings. */
  readonly toolId?: string;
  readonly relatedToolId?: string;
  /** For a syntax fault, which no path can name. */
  readonly range?: Range;
  /** It is an error by the user's choice, and the API would not mind. */
  readonly isPolicy?: true;
}

export const isRejection = ({ severity, isPolicy }: Problem): boolean => severity === 'error' && !isPolicy;

export interface Report {
  /** A tool's list stays the same array while its problems stay the same, so other rows do not render again. */
  readonly byTool: ReadonlyMap<string, readonly Problem[]>;
  readonly request: readonly Problem[];
}

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'hint'];

export function worstSeverity(problems: readonly Problem[]): Severity | undefined {
  return SEVERITIES.find((severity) => problems.some((problem) => problem.severity === severity));
}

export function countBySeverity(problems: readonly { readonly severity: Severity }[]): Record<Severity, number> {
  const counts = { error: 0, warning: 0, hint: 0 };
  for (const { severity } of problems) counts[severity]++;
  return counts;
}
