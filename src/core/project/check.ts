import { toolName } from '../formats/losses';
import { type Chosen, type RequestToCheck, requestsToCheck } from '../formats/subjects';
import type { ImportedTool } from '../formats/types';
import { groupBy } from '../group-by';
import { atTheirLevels, check } from '../lint/check';
import type { Problem } from '../lint/report';
import { runRequestRules } from '../lint/run';
import type { CheckInput } from '../schema/check-input';
import { allAtOnce } from '../steps';
import type { ToolFile } from './reading';

export interface FileProblem extends Problem {
  readonly request: RequestToCheck;
  /** Absent when the problem is the request's own. */
  readonly tool?: ImportedTool;
  readonly relatedTool?: ImportedTool;
}

export interface CheckedFile {
  readonly file: ToolFile;
  readonly requests: readonly RequestToCheck[];
  readonly problems: FileProblem[];
}

/** Checks each file by itself, and then all of them as one set, for look-alikes and for what is at stake. */
export async function checkFiles(
  files: readonly ToolFile[],
  chosen: Chosen,
  checkInput: CheckInput,
): Promise<CheckedFile[]> {
  const checked: CheckedFile[] = [];
  for (const file of files) {
    const requests = requestsToCheck(file, chosen);
    const problems: FileProblem[] = [];
    for (const request of requests) {
      for (const problem of await check(request.subjects, request.target, checkInput)) {
        const [tool, relatedTool] = [problem.toolId, problem.relatedToolId].map((id) => request.tools[Number(id)]);
        problems.push({ ...problem, request, tool, relatedTool });
      }
    }
    checked.push({ file, requests, problems });
  }
  if (files.length > 1 || files[0]?.requests.some(({ together }) => together)) addAcrossFiles(checked, chosen);
  return checked;
}

function addAcrossFiles(checked: readonly CheckedFile[], chosen: Chosen): void {
  const all = checked.flatMap(({ requests, problems }) =>
    requests.flatMap((request) => request.tools.map((tool) => ({ tool, request, problems }))),
  );
  // Namesakes are one tool in two places, such as its source and its build, and no pair to choose between.
  const byName = new Map<string, (typeof all)[number]>();
  for (const each of all) {
    const name = toolName(each.tool.definition);
    const isKnown = !each.tool.unread?.some(({ pointer }) => pointer === '' || pointer === '/description');
    if (isKnown && !byName.has(name)) byName.set(name, each);
  }
  const said = groupBy(
    checked.flatMap(({ problems }) => problems),
    ({ tool }) => tool,
  );
  const members = [...byName.values()];
  const tools = members.map(({ tool }) => tool);
  for (const { subjects, target } of requestsToCheck({ requests: [{ tools, together: 'folder' }] }, chosen)) {
    const problems = (['cheap', 'costly'] as const).flatMap((cost) =>
      allAtOnce(runRequestRules(subjects, target, cost)),
    );
    for (const problem of problems.flatMap((each) => atTheirLevels([each], target, subjects[Number(each.toolId)]))) {
      const [own, related] = [members[Number(problem.toolId)], members[Number(problem.relatedToolId)]];
      const home = own ?? all[0];
      const isOfOneRequest = own && !own.request.target.together && own.request === (related ?? own).request;
      const isKnown =
        isOfOneRequest || (own && !related && said.get(own.tool)?.some(({ rule }) => rule === problem.rule));
      if (home && !isKnown) {
        home.problems.push({ ...problem, request: home.request, tool: own?.tool, relatedTool: related?.tool });
      }
    }
  }
}
