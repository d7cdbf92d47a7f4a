import { type Proposal, type Standing, standingOf } from '../../../core/assist/proposal';
import { isCustomTool } from '../../../core/claude/tool-fields';
import { definitionOf } from '../../../core/workspace/tools';
import type { ToolEntry } from '../../../core/workspace/workspace';
import type { ProposalsState } from '../../../store/assist/proposals';
import type { Tone } from '../../../ui/Badge';

export const STATUSES = {
  broken: { label: 'Broken JSON', tone: 'error' },
  waiting: { label: 'Waiting', tone: 'neutral' },
  failed: { label: 'No proposal', tone: 'warning' },
  undecided: { label: 'To review', tone: 'accent' },
  take: { label: 'Taken', tone: 'ok' },
  leave: { label: 'Left', tone: 'neutral' },
  applied: { label: 'Applied', tone: 'ok' },
  overtaken: { label: 'Edited since', tone: 'warning' },
} as const satisfies Record<string, { label: string; tone: Tone }>;

/** A tool in the dialog. */
export interface Row {
  readonly tool: ToolEntry;
  /** Absent until it is asked about. */
  readonly status?: keyof typeof STATUSES;
  readonly fault?: string;
  readonly proposal?: Proposal;
  readonly standing?: Standing;
}

export type Proposed = Row & Required<Pick<Row, 'proposal' | 'standing'>>;

/** Anthropic-defined tools have no description of the user's. */
export function canImprove(tool: ToolEntry): boolean {
  return isCustomTool(definitionOf(tool) ?? {});
}

export function rowOf(tool: ToolEntry, { proposals, faults, asking }: ProposalsState): Row {
  const proposal = proposals?.get(tool.id);
  const standing = proposal && standingOf(proposal, tool);
  const fault = faults.get(tool.id);
  function statusOf(): Row['status'] {
    if (!definitionOf(tool)) return 'broken';
    if (asking?.waiting.has(tool.id)) return 'waiting';
    if (!standing) return fault ? 'failed' : undefined;
    if (standing.open.length > 0) return proposal.choice ?? 'undecided';
    return standing.applied.length > 0 ? 'applied' : 'overtaken';
  }
  return { tool, status: statusOf(), fault, proposal, standing };
}

export const isProposed = (row: Row): row is Proposed => row.proposal !== undefined;

export const isOpen = ({ status }: Row): boolean => status === 'undecided' || status === 'take' || status === 'leave';

export const isApplied = (row: Row): row is Proposed => Boolean(row.standing?.applied.length);

export const lacksProposal = ({ status }: Row): boolean => !status || status === 'failed' || status === 'overtaken';

export const idsOf = (rows: readonly Row[]): string[] => rows.map(({ tool }) => tool.id);
