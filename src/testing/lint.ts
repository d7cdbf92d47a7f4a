import { DEFAULT_MODEL } from '../core/claude/models';
import { asArray, asString } from '../core/document/json';
import { Checker, check } from '../core/lint/check';
import { numbered } from '../core/lint/target';
import { allAtOnce } from '../core/steps';

const asMcp = ({ id, definition: { outputSchema, ...definition } }) => ({ id, definition, extras: { outputSchema } });
function partsOf(body, { isMcp = false, ...target } = {}) {
  const tools = numbered(asArray(body.tools));
  return [
    isMcp ? tools.map(asMcp) : tools,
    { model: asString(body.model) ?? DEFAULT_MODEL, request: body, ...target },
  ] as const;
}

const indexOf = (id) => (id === undefined ? undefined : Number(id));
const withIndexes = (problem) => ({
  ...problem,
  tool: indexOf(problem.toolId),
  relatedTool: indexOf(problem.relatedToolId),
});

/** The problems of a request body, its examples aside, each with the index of its tool. */
export function lintRequest(body, options?) {
  const checker = new Checker();
  allAtOnce(checker.compareTools(...partsOf(body, options)));
  const { byTool, request } = allAtOnce(checker.check(...partsOf(body, options)));
  return [...byTool.values(), request].flat().map(withIndexes);
}

export async function lintRequestFully(body, checkInput, options?) {
  return (await check(...partsOf(body, options), checkInput)).map(withIndexes);
}
