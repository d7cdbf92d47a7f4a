import * as v from 'valibot';
import { asString, isObject, type Path, toPointer, valueAt } from '../document/json';
import { type Operation, remove, set } from '../document/operations';
import { atTheirLevels } from '../lint/check';
import { isRejection, type Problem } from '../lint/report';
import { runRequestRules, runToolRules } from '../lint/run';
import { numbered, subjectOf, type Target, workspaceTarget } from '../lint/target';
import { allAtOnce } from '../steps';
import { definitionOf, definitionsOf, enabledTools, withOperations } from '../workspace/tools';
import { absentOr, objectOf, type Schema } from '../workspace/validate';
import type { ToolEntry, Workspace } from '../workspace/workspace';
import { NEIGHBOURS, nameOf, nearestTools } from './neighbours';

/** A new description for the tool, or for the parameter at `path`. */
export interface Rewording {
  readonly path: Path;
  /** The description that Claude saw, if there was one. */
  readonly before?: string;
  readonly after: string;
}

/** Kept field by field and not as a text, so that it still fits a tool that was edited elsewhere in the meantime. */
export interface Proposal {
  readonly toolId: string;
  readonly rewordings: readonly Rewording[];
  readonly explanation: string;
  /** The failed cases that Claude was shown. Passing those afterwards proves little. */
  readonly shownCaseIds: readonly string[];
  readonly choice?: 'take' | 'leave';
}

export const savedProposal: Schema<Proposal> = objectOf<Proposal>({
  toolId: v.string(),
  rewordings: v.array(
    objectOf<Rewording>({
      path: v.array(v.union([v.string(), v.number()])),
      before: absentOr(v.string()),
      after: v.string(),
    }),
  ),
  explanation: v.string(),
  shownCaseIds: v.array(v.string()),
  choice: absentOr(v.picklist(['take', 'leave'])),
});

/** How a proposal stands to its tool as it is now. Nothing else records that it was applied, so Undo reopens it. */
export interface Standing {
  readonly open: readonly Rewording[];
  readonly applied: readonly Rewording[];
  /** The user has since rewritten or removed these places, and that edit stands. */
  readonly overtaken: readonly Rewording[];
}

export function standingOf({ rewordings }: Proposal, tool: ToolEntry): Standing {
  function stateOf({ path, before, after }: Rewording): keyof Standing {
    const holder = valueAt(definitionOf(tool), path);
    if (!isObject(holder)) return 'overtaken';
    if (holder.description === after) return 'applied';
    return asString(holder.description) === before ? 'open' : 'overtaken';
  }
  const those = (state: keyof Standing): Rewording[] => rewordings.filter((each) => stateOf(each) === state);
  return { open: those('open'), applied: those('applied'), overtaken: those('overtaken') };
}

export function withProposal(tool: ToolEntry, proposal: Proposal): ToolEntry {
  const { open } = standingOf(proposal, tool);
  return described(
    tool,
    open.map(({ path, after }) => describe(path, after)),
  );
}

export function withoutProposal(tool: ToolEntry, proposal: Proposal): ToolEntry {
  const { applied } = standingOf(proposal, tool);
  return described(
    tool,
    applied.map(({ path, before }) => describe(path, before)),
  );
}

/** Why the API would reject the tool with this proposal, if it takes it without. */
export function newErrorsOf(tool: ToolEntry, proposal: Proposal, target: Target): Problem[] {
  const errorsOf = (entry: ToolEntry): Problem[] => runToolRules(subjectOf(entry), target).filter(isRejection);
  const keyOf = ({ rule, path }: Problem): string => `${rule} ${toPointer(path)}`;
  const known = new Set(errorsOf(tool).map(keyOf));
  return errorsOf(withProposal(tool, proposal)).filter((error) => !known.has(keyOf(error)));
}

/** What the checks would still find in the tool, by itself and beside those that it is most like. */
export function remainingProblems(tool: ToolEntry, proposal: Proposal, workspace: Workspace): Problem[] {
  const target = workspaceTarget(workspace);
  const proposed = withProposal(tool, proposal);
  const subject = subjectOf(proposed);
  const others = definitionsOf(enabledTools(workspace).filter(({ id }) => id !== tool.id));
  const nearest = nearestTools(definitionsOf([proposed]), others, NEIGHBOURS);
  const neighbours = numbered(nearest);
  const compared = allAtOnce(runRequestRules([{ ...subject, isOff: false }, ...neighbours], target, 'costly')).filter(
    ({ toolId, relatedToolId }) => toolId === tool.id || relatedToolId === tool.id,
  );
  const named = compared.map((problem) => {
    const neighbour = nearest[neighbours.findIndex(({ id }) => id === problem.toolId)];
    return neighbour ? { ...problem, message: `${nameOf(neighbour)}: ${problem.message}` } : problem;
  });
  return atTheirLevels([...runToolRules(subject, target), ...named], target, subject);
}

function describe(path: Path, description: string | undefined): Operation {
  const place = [...path, 'description'];
  return description === undefined ? remove(place) : set(place, description, ['name', 'type']);
}

function described(tool: ToolEntry, operations: readonly Operation[]): ToolEntry {
  return operations.length > 0 ? withOperations(tool, operations) : tool;
}
