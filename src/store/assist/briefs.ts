import { failuresToShow } from '../../core/assist/failed-cases';
import type { Brief } from '../../core/assist/improve';
import { isCustomTool } from '../../core/claude/tool-fields';
import type { RunRecord } from '../../core/evals/run';
import { groupBy } from '../../core/group-by';
import type { Report } from '../../core/lint/report';
import { definitionOf, enabledTools } from '../../core/workspace/tools';
import type { ToolEntry, Workspace } from '../../core/workspace/workspace';
import { sideFor } from '../evals/viewed';

/** What Claude would be told about a tool now. Nothing for one whose JSON is broken, or that Anthropic describes. */
export function briefing(
  workspace: Pick<Workspace, 'tools' | 'settings'>,
  report: Report | undefined,
  records: readonly RunRecord[] = [],
): (entry: ToolEntry) => Brief | undefined {
  const sent = enabledTools(workspace);
  // A run with a note tested a proposal, and may be of wording that the user did not keep.
  const latest = records.find(
    ({ run, results }) => !run.dryRun && results.length > 0 && (!run.note || haveSameTexts(run.tools, sent)),
  );
  const side = latest && sideFor(latest, workspace.settings.model);
  const failures = side && failuresToShow(side);
  const problems = [...(report?.byTool.values() ?? [])].flat();
  const aboutOthers = groupBy(problems, ({ relatedToolId }) => relatedToolId);

  return (entry) => {
    const tool = definitionOf(entry);
    if (!tool || !isCustomTool(tool)) return undefined;
    const hints = [...(report?.byTool.get(entry.id) ?? []), ...(aboutOthers.get(entry.id) ?? [])];
    return { toolId: entry.id, tool, hints, failures: failures?.get(entry.id) ?? [] };
  };
}

function haveSameTexts(these: readonly ToolEntry[], those: readonly ToolEntry[]): boolean {
  return these.length === those.length && these.every(({ text }, index) => text === those[index]?.text);
}
