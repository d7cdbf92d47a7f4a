import { attempt } from '../attempt';
import { applyOperations } from '../document/edit';
import {
  asObject,
  entriesOf,
  equalJson,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  valueAt,
} from '../document/json';
import type { Operation } from '../document/operations';
import { type ParsedDocument, parseDocument, parseJson } from '../document/parse';
import { printJson } from '../document/print';
import { compareThreeWay, type Difference, toTake } from '../document/three-way';
import { formerNames } from '../schema/renames';
import type { ToolOrigin } from './tool-origin';
import { documentOf, withOperations } from './tools';
import type { ToolEntry } from './workspace';

/** A tool as its file, source or server has it. */
type Upstream = Pick<ToolOrigin, 'text' | 'extras'>;

const isSame = (a: Upstream, b: Upstream): boolean => a.text === b.text && equalJson(a.extras, b.extras);

/** The paths of a tool's differences start with one of these keys. A broken text stands in for its definition. */
function sideOf({ text, extras = {} }: Upstream): JsonObject {
  return attempt(() => ({ definition: parseJson(text), extras })) ?? { definition: text, extras };
}

/** What the user changed since the tool was last read. */
export function ownChanges(tool: ToolEntry): Difference[] {
  if (!tool.origin || isSame(tool, tool.origin)) return [];
  const base = sideOf(tool.origin);
  return compareThreeWay(base, sideOf(tool), base);
}

/** What changed upstream since the tool was last read, under the names that the user has given its parameters. */
export function incomingChanges(tool: ToolEntry, upstream: Upstream): Difference[] {
  if (!tool.origin || isSame(upstream, tool.origin)) return [];
  const ours = sideOf(tool);
  const [base, theirs] = withOurNames(sideOf(tool.origin), ours, sideOf(upstream));
  return compareThreeWay(base, ours, theirs).filter(({ changedBy }) => changedBy !== 'ours');
}

/** The tool with upstream's value for each of these fields. The rest of its text stays as it was typed. */
export function withIncoming(tool: ToolEntry, changes: readonly Difference[]): ToolEntry {
  const within = (part: string): Difference[] =>
    changes.filter(({ path }) => path[0] === part).map((change) => ({ ...change, path: change.path.slice(1) }));
  const take = (change: Difference): Operation => toTake('theirs', change);
  const [inDefinition, inExtras] = [within('definition'), within('extras')];
  const whole = inDefinition.find(({ path }) => path.length === 0);

  let next = tool;
  if (whole) next = { ...tool, text: printJson(whole.theirs ?? null) };
  else if (inDefinition.length > 0 && !documentOf(tool).fault) next = withOperations(tool, inDefinition.map(take));
  if (inExtras.length === 0) return next;
  const extras = parseDocument(printJson(tool.extras ?? {})) as ParsedDocument;
  return { ...next, extras: asObject(applyOperations(extras, inExtras.map(take)).value) };
}

/** Renames in the other two what the user renamed, so that a change to such a parameter still finds it. */
function withOurNames(base: Json | undefined, ours: Json | undefined, theirs: Json | undefined): (Json | undefined)[] {
  if (!isObject(base) || !isObject(ours) || !isObject(theirs) || equalJson(base, ours)) return [base, theirs];
  const names = renamesIn(asObject(base.properties) ?? {}, asObject(ours.properties) ?? {}, theirs.properties);
  const [before, after] = [new Map(entriesOf(renamed(base, names))), new Map(entriesOf(renamed(theirs, names)))];
  for (const [key, member] of entriesOf(ours)) {
    const [was, is] = withOurNames(before.get(key), member, after.get(key));
    if (was !== undefined) before.set(key, was);
    if (is !== undefined) after.set(key, is);
  }
  return [Object.fromEntries(before), Object.fromEntries(after)];
}

/** Only from a name that the user has given up, to one that neither other side has. */
function renamesIn(before: JsonObject, after: JsonObject, theirs: Json | undefined): Map<Json, string> {
  const isNew = (key: string): boolean => !Object.hasOwn(before, key) && valueAt(theirs, [key]) === undefined;
  const renames = [...formerNames(before, after)].filter(([key, old]) => isNew(key) && !Object.hasOwn(after, old));
  return new Map(renames.map(([key, old]) => [old, key]));
}

function renamed(schema: JsonObject, names: ReadonlyMap<Json, string>): JsonObject {
  if (names.size === 0 || !isObject(schema.properties)) return schema;
  const properties = entriesOf(schema.properties).map(([key, value]) => [names.get(key) ?? key, value] as const);
  return {
    ...schema,
    properties: Object.fromEntries(properties),
    ...(isArray(schema.required) && { required: schema.required.map((key) => names.get(key) ?? key) }),
  };
}
