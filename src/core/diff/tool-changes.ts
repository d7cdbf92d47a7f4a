import { asObject, asString, equalJson, type JsonObject, startsWith, toPointer, valueAt } from '../document/json';
import type { Subject } from '../lint/target';
import { type Change, ofTool } from './change';
import { describeSetting, howReworded, noteChanges } from './note-changes';
import { validityChanges } from './validity-changes';

/** MCP's annotations: each with the value that promises more. A client assumes the other. */
const PROMISES = [
  { hint: 'readOnlyHint', safe: true, loss: 'no longer says that it only reads' },
  { hint: 'destructiveHint', safe: false, loss: 'may now destroy data' },
  { hint: 'idempotentHint', safe: true, loss: 'is no longer safe to repeat' },
  { hint: 'openWorldHint', safe: false, loss: 'may now reach outside systems' },
] as const;

const COMPARED_APART = ['name', 'description', 'input_schema', 'title', 'annotations', 'outputSchema'];
/** Values that say no more than leaving the field out. */
const IMPLIED: JsonObject = {
  type: 'custom',
  strict: false,
  defer_loading: false,
  allowed_callers: ['direct'],
  input_examples: [],
};

/** Everything that differs between two versions of a tool, its name aside. */
export function toolChanges(base: Subject, head: Subject): Change[] {
  if (base.fault || head.fault) {
    return [ofTool('unsure', 'Its JSON is broken, so it cannot be compared.')];
  }
  // A format that has no place for MCP's fields has not dropped them.
  const whole = ({ definition, extras }: Subject): JsonObject => ({
    ...(base.extras && head.extras && extras),
    ...asObject(definition),
  });
  const [before, after] = [whole(base), whole(head)];
  const schemas = [before.input_schema, after.input_schema] as const;
  return [
    ...newlyUnread(base, head),
    ...wordingChanges('description', before, after),
    ...wordingChanges('title', before, after),
    ...(equalJson(...schemas) ? [] : [...validityChanges(...schemas), ...noteChanges(...schemas)]),
    ...fieldChanges(before, after),
    ...annotationChanges(before, after),
    ...outputChanges(before, after),
  ];
}

function newlyUnread(base: Subject, head: Subject): Change[] {
  const known = new Set(base.unread?.map(({ path }) => path && toPointer(path)));
  const part = head.unread?.find(
    ({ path }) =>
      path &&
      !known.has(toPointer(path)) &&
      (path.length === 0 || startsWith(path, ['input_schema'])) &&
      path.at(-1) !== 'description',
  );
  return part ? [ofTool('unsure', `Part of it can no longer be read, so it cannot be compared. ${part.reason}`)] : [];
}

function wordingChanges(field: string, base: JsonObject, head: JsonObject): Change[] {
  const [before, after] = [asString(base[field]) ?? '', asString(head[field]) ?? ''];
  if (before === after) return [];
  return [{ ...ofTool('wording', `The ${field} ${howReworded(before, after)}.`), text: { before, after } }];
}

function fieldChanges(before: JsonObject, after: JsonObject): Change[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((field): Change[] => {
    const [old, now] = [before, after].map((tool) =>
      equalJson(tool[field], valueAt(IMPLIED, [field])) ? undefined : (tool[field] ?? undefined),
    );
    if (COMPARED_APART.includes(field) || equalJson(old, now)) return [];
    // Another version of an Anthropic-defined tool may have other parameters.
    return [ofTool(field === 'type' ? 'unsure' : 'meaning', `It ${describeSetting(field, old, now)}.`)];
  });
}

function annotationChanges(base: JsonObject, head: JsonObject): Change[] {
  const [before = {}, after = {}] = [asObject(base.annotations), asObject(head.annotations)];
  const hints: readonly string[] = PROMISES.map(({ hint }) => hint);
  const others = (annotations: JsonObject): JsonObject =>
    Object.fromEntries(
      Object.entries(annotations).flatMap(([key, value]) =>
        hints.includes(key) ? [] : [[`annotations.${key}`, value]],
      ),
    );

  const promises = PROMISES.flatMap(({ hint, safe, loss }): Change[] => {
    // A tool that only reads destroys nothing, and can be repeated.
    const keeps = (annotations: JsonObject): boolean =>
      annotations[hint] === safe || (hint !== 'openWorldHint' && annotations.readOnlyHint === true);
    const setting = describeSetting(hint, before[hint], after[hint]);
    const isChanged = before[hint] !== after[hint];
    if (keeps(before) && !keeps(after) && (isChanged || hint === 'destructiveHint')) {
      return [ofTool('less-safe', `It ${loss}${isChanged ? `: it ${setting}` : ''}.`)];
    }
    return isChanged ? [ofTool('meaning', `It ${setting}.`)] : [];
  });
  return [...promises, ...fieldChanges(others(before), others(after))];
}

function outputChanges({ outputSchema: before }: JsonObject, { outputSchema: after }: JsonObject): Change[] {
  if (equalJson(before, after)) return [];
  const isRespelt = before && after && [...validityChanges(before, after), ...noteChanges(before, after)].length === 0;
  const message = !before
    ? 'It now has an output schema.'
    : after
      ? 'Its output schema changed.'
      : 'Its output schema is gone.';
  return isRespelt ? [] : [ofTool('meaning', message)];
}
