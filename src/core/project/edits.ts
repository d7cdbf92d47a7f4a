import { pairTools } from '../diff/pairs';
import { asObject, equalJson, fromPointer, isObject, type JsonObject, startsWith, valueAt } from '../document/json';
import { formatOf } from '../formats/list';
import { toolName } from '../formats/losses';
import { readTools } from '../formats/read';
import type { Imported, ImportedTool } from '../formats/types';
import { exportTools } from '../formats/write';
import { groupBy } from '../group-by';
import { numbered } from '../lint/target';
import { changesBetween } from '../source/edits';
import type { LeftChange, ToolEdit } from '../source/plan';
import { applied } from '../source/propose';
import { DEFAULT_SETTINGS } from '../workspace/workspace';
import { fieldsOf } from './write-data';

/** A tool as it was before the edits. */
export interface BaseTool extends ImportedTool {
  /** Known when it was read from the project itself. */
  readonly file?: string;
}

interface Pair {
  readonly base?: BaseTool;
  readonly edited?: ImportedTool;
}

/** What the user changed: the differences between two sets of tools, less those that come of a format or a reader. */
export async function editsFrom(
  base: readonly BaseTool[],
  edited: Imported,
): Promise<{ edits: ToolEdit[]; left: LeftChange[] }> {
  const { pairs, left } = paired(
    base,
    edited.tools.filter(({ definition }) => isObject(definition)),
  );
  const asExported = await throughFormat(base, edited.format);
  const isComplete = !edited.workspace && !edited.losses.some(({ isOmission }) => isOmission);
  const edits = pairs.flatMap(({ base: before, edited: after }): ToolEdit[] => {
    if (!before) return after ? [{ edited: fieldsOf(after) }] : [];
    const [fields, { file }] = [fieldsOf(before), before];
    if (!after) return [{ base: fields, edited: isComplete ? undefined : fields, file }];
    // What only one side can hold, as MCP's own fields, is not removed by the other's silence.
    const was = asExported.get(before) ?? (after.extras ? fields : asObject(before.definition));
    const doubts = (after.entry ? [] : (after.unread ?? [])).map(({ pointer = '' }) => fromPointer(pointer));
    const changes = changesBetween(was, fieldsOf(after)).filter(
      ({ path, value }) =>
        !doubts.some((doubt) => (value === undefined || doubt.length > 0) && startsWith(path.map(String), doubt)),
    );
    const result = applied(fields, changes);
    const fits = changes.every(({ path, value }) => equalJson(valueAt(result, path), value));
    const wanted = fits ? asObject(result) : { ...fields, ...fieldsOf(after) };
    return [{ base: fields, edited: equalJson(wanted, fieldsOf(after)) ? fieldsOf(after) : wanted, file }];
  });
  return { edits, left };
}

/** Each tool as it would come back, unedited, from a format that cannot hold all of it. */
async function throughFormat(tools: readonly ImportedTool[], format: string): Promise<Map<ImportedTool, JsonObject>> {
  const writer = format === 'claude' ? undefined : formatOf(format)?.writers?.find(({ id }) => id === format);
  if (!writer || tools.length === 0) return new Map();
  const written = tools.map(({ definition, extras }) => ({ definition: asObject(definition) ?? {}, extras }));
  const { text } = exportTools(writer, written, { settings: DEFAULT_SETTINGS, prompt: '' });
  const returned = await readTools(text, { from: format }).then(
    ({ tools: all }) => groupBy(all, nameOf),
    () => undefined,
  );
  return new Map(
    tools.flatMap((tool) => {
      const again = returned?.get(nameOf(tool))?.shift();
      return again ? [[tool, fieldsOf(again)] as const] : [];
    }),
  );
}

const nameOf = ({ definition }: ImportedTool): string => toolName(definition);

function paired(base: readonly BaseTool[], edited: readonly ImportedTool[]): { pairs: Pair[]; left: LeftChange[] } {
  const [before, after] = [groupBy(base, nameOf), groupBy(edited, nameOf)];
  const [pairs, left]: [Pair[], LeftChange[]] = [[], []];
  for (const [name, own] of after) {
    const namesakes = before.get(name);
    if (!namesakes) continue;
    const declared = namesakes.filter((tool) => tool.declared);
    const candidates = [namesakes, declared].find(({ length }) => length === own.length);
    if (candidates) pairs.push(...own.map((tool, index) => ({ base: candidates[index], edited: tool })));
    else if (!own.every((tool) => namesakes.some(({ definition }) => equalJson(definition, tool.definition)))) {
      const places = declared.flatMap((tool) => tool.declared?.place ?? []);
      const reason = 'Several tools have this name, and nothing tells which is meant. Name the file that holds it.';
      left.push({ tool: name, path: [], places, reason });
    }
  }
  const gone = base.filter((tool) => !after.has(nameOf(tool)));
  return {
    pairs: [
      ...pairs,
      ...renamed(
        gone,
        edited.filter((tool) => !before.has(nameOf(tool))),
      ),
    ],
    left,
  };
}

/** A tool counts as renamed only if it kept its description or its parameters, so that none is overwritten on a guess. */
function renamed(gone: readonly BaseTool[], added: readonly ImportedTool[]): Pair[] {
  const subjectsOf = (tools: readonly ImportedTool[]) => numbered(tools.map(({ definition }) => definition));
  return pairTools(subjectsOf(gone), subjectsOf(added)).flatMap((pair): Pair[] => {
    const [base, edited] = [gone[Number(pair.base?.id)], added[Number(pair.head?.id)]];
    const keeps = (...path: string[]): boolean => {
      const part = valueAt(base?.definition, path);
      return Object.keys(part ?? {}).length > 0 && equalJson(part, valueAt(edited?.definition, path));
    };
    return !base || !edited || keeps('description') || keeps('input_schema', 'properties')
      ? [{ base, edited }]
      : [{ base }, { edited }];
  });
}
