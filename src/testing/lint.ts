import { DEFAULT_MODEL } from '../core/claude/models';
import { asArray, asString } from '../core/document/json';
import { Checker, check } from '../core/lint/check';
import { numbered } from '../core/lint/target';

const partsOf = (body) =>
  [numbered(asArray(body.tools)), { model: asString(body.model) ?? DEFAULT_MODEL, request: body }] as const;
const indexOf = (id) => (id === undefined ? undefined : Number(id));
const withIndexes = (problem) => ({
  ...problem,
  tool: indexOf(problem.toolId),
  relatedTool: indexOf(problem.relatedToolId),
});

/** The problems of a request body, its examples aside, each with the index of its tool. */
export function lintRequest(body) {
  const checker = new Checker();
  checker.compareTools(...partsOf(body));
  const { byTool, request } = checker.check(...partsOf(body));
  return [...byTool.values(), request].flat().map(withIndexes);
}

export async function lintRequestFully(body, checkInput) {
  return (await check(...partsOf(body), checkInput)).map(withIndexes);
}
