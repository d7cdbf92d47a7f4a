import { entriesOf, equalJson, type JsonObject } from '../document/json';
import { memoize } from '../memoize';
import type { EvalCase, ExpectedCall } from '../workspace/cases';
import { definitionOf } from '../workspace/tools';
import type { ToolEntry } from '../workspace/workspace';
import { fileCase } from './case-fields';
import { entriesByName, parameterNames } from './offered';
import { mapMentions, mentionsIn } from './rename';
import { renameBetween, withRename } from './rename-parameter';

/** Whether a case still asks the same question. Following the rename of a tool or a parameter does not change it. */
export function isSameCase(
  a: EvalCase,
  toolsOfA: readonly ToolEntry[],
  b: EvalCase,
  toolsOfB: readonly ToolEntry[],
): boolean {
  if (a === b) return true;
  if (!equalJson(frameOf(a), frameOf(b))) return false;

  function isSameCall(then: ExpectedCall, now: ExpectedCall): boolean {
    const [before, after] = [entriesByName(toolsOfA).get(then.tool), entriesByName(toolsOfB).get(now.tool)];
    if (equalJson(then.input, now.input) && then.tool === now.tool) return true;
    if ((before?.id ?? then.tool) !== (after?.id ?? now.tool)) return false;
    const rename = before && after && renameBetween(definitionOf(before) ?? {}, definitionOf(after) ?? {});
    if (rename && then.input && equalJson(withRename(then.input, rename), now.input)) return true;
    return isPairwise(
      entriesOf(then.input),
      entriesOf(now.input),
      ([from, value], [to, other]) => equalJson(value, other) && (from === to || showsRename(before, after, from, to)),
    );
  }
  return isPairwise(mentionsIn(a), mentionsIn(b), isSameCall);
}

/** A case as it is sent and graded, without what a rename would change. */
const frameOf = memoize((evalCase: EvalCase): JsonObject => {
  const { name: _, model_written: __, ...frame } = fileCase(mapMentions(evalCase, () => ({ tool: '' })));
  return frame;
});

/** The one name left the schema and the other came into it. Renames keep their order, which tells several apart. */
function showsRename(before: ToolEntry | undefined, after: ToolEntry | undefined, from: string, to: string): boolean {
  if (!before || !after) return false;
  const [then, now] = [parameterNames(definitionOf(before)), parameterNames(definitionOf(after))];
  const gone = then.filter((name) => !now.includes(name));
  const come = now.filter((name) => !then.includes(name));
  if (!gone.includes(from) || !come.includes(to)) return false;
  return gone.length !== come.length || gone.indexOf(from) === come.indexOf(to);
}

function isPairwise<T>(these: readonly T[], those: readonly T[], isAlike: (a: T, b: T) => boolean): boolean {
  return these.length === those.length && these.every((item, index) => isAlike(item, those[index] as T));
}
