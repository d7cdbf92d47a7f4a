import {
  asArray,
  asObject,
  entriesOf,
  equalJson,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  valueAt,
} from '../document/json';
import { printCompact } from '../document/print';
import { quote } from '../schema/describe';
import { said } from './branches';
import { type Change, describePlace, subjectAt } from './change';
import type { Place } from './gap';
import { targetOf } from './targets';
import { isUntouched } from './untouched';

/** What a schema tells Claude without restricting a call that keeps to its parameters. */
const TEXTS = ['description', 'title'];
const VALUES = ['default', 'examples', 'deprecated', 'readOnly', 'writeOnly', 'contentEncoding', 'contentMediaType'];
const NOTES = [...TEXTS, ...VALUES];
const MOST_PLACES = 20_000;

/** The changes of wording, defaults and the like, for each parameter that both schemas have. */
export function noteChanges(base: Json | undefined, head: Json | undefined): Change[] {
  const changes: Change[] = [];
  // A definition is compared once with each of its counterparts, however often it is referred to.
  const compared = new Map<JsonObject | undefined, Set<JsonObject | undefined>>();
  const queue: [Place, JsonObject[], JsonObject[]][] = [[[], formsOf([base], base), formsOf([head], head)]];

  for (const [place, before, after] of queue) {
    changes.push(...changesAt(place, before, after));
    const [first, second] = [before.findLast(hasMembers), after.findLast(hasMembers)];
    const counterparts = compared.get(first) ?? new Set();
    if (!first || !second || (counterparts.has(second) && isShared(before) && isShared(after))) continue;
    if (queue.length > MOST_PLACES) break;
    compared.set(first, counterparts.add(second));
    const members = membersOf(after);
    for (const [step, schemas] of membersOf(before)) {
      const others = members.get(step);
      if (others && !isUntouched(schemas, others)) {
        queue.push([[...place, step], formsOf(schemas, base), formsOf(others, head)]);
      }
    }
  }
  return changes;
}

const hasMembers = (form: JsonObject): boolean =>
  isObject(form.properties ?? form.items ?? form.patternProperties ?? form.additionalProperties) ||
  isArray(form.prefixItems ?? form.items);
const isShared = (forms: readonly JsonObject[]): boolean => forms.some(({ $ref }) => $ref !== undefined);

/** The schemas that speak of one value: these, what they refer to, and their branches. */
function formsOf(schemas: readonly (Json | undefined)[], root: Json | undefined): JsonObject[] {
  const forms = new Set(schemas.filter(isObject));
  for (const form of forms) {
    const near = [
      targetOf(root, form.$ref),
      form.then,
      form.else,
      ...[form.allOf, form.anyOf, form.oneOf].flatMap(asArray),
    ];
    for (const each of near) if (isObject(each)) forms.add(each);
  }
  return [...forms];
}

function membersOf(forms: readonly JsonObject[]): Map<string, Json[]> {
  const members = new Map<string, Json[]>();
  const add = (step: string, schema: Json | undefined): unknown =>
    isObject(schema) && members.set(step, [...(members.get(step) ?? []), schema]);
  for (const { properties, items, prefixItems, additionalProperties, patternProperties } of forms) {
    for (const [name, schema] of entriesOf(properties)) add(name, schema);
    for (const [index, schema] of asArray(prefixItems ?? items).entries()) add(`[${index}]`, schema);
    for (const schema of [additionalProperties, ...Object.values(asObject(patternProperties) ?? {})]) add('*', schema);
    add('[]', items);
  }
  return members;
}

function changesAt(place: Place, before: readonly JsonObject[], after: readonly JsonObject[]): Change[] {
  const [parameter, subject] = [describePlace(place), subjectAt(place)];
  const changes: Change[] = [];
  const forms = [...before, ...after];
  for (const keyword of NOTES.filter((note) => forms.some((form) => note in form))) {
    const [old, now] = [said({ parts: before }, keyword), said({ parts: after }, keyword)];
    if (equalJson(old, now) || spelling(old) === spelling(now)) continue;
    if (TEXTS.includes(keyword)) {
      const [from = '', to = ''] = [old, now].map((texts) =>
        [...new Set(texts)].map((text) => (typeof text === 'string' ? text : '')).join('\n'),
      );
      if (from !== to) {
        changes.push({
          kind: 'wording',
          parameter,
          message: `The ${keyword} of ${place.length > 0 ? subject : 'the input'} ${howReworded(from, to)}.`,
          text: { before: from, after: to },
        });
      }
    } else {
      changes.push({ kind: 'meaning', parameter, message: `${subject} ${describeSetting(keyword, old[0], now[0])}.` });
    }
  }
  const isClosed = (forms: readonly JsonObject[]): boolean => forms.some((form) => form.additionalProperties === false);
  const hasNames = (forms: readonly JsonObject[]): boolean =>
    place.length === 0 || forms.some((form) => entriesOf(valueAt(form, ['properties'])).length > 0);
  if (isClosed(before) !== isClosed(after) && hasNames(before) && hasNames(after)) {
    changes.push({
      kind: 'meaning',
      parameter,
      message: `${subject} now ${isClosed(after) ? 'refuses' : 'allows'} keys that are not declared.`,
    });
  }
  return changes;
}

/** The same whatever the order of a union's members. */
function spelling(values: readonly Json[]): string {
  return [...new Set(values.map((value) => printCompact(sorted(value))))].sort().join('\n');
}

function sorted(value: Json): Json {
  if (!isObject(value)) return Array.isArray(value) ? value.map(sorted) : value;
  return Object.fromEntries(
    entriesOf(value)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, each]) => [key, sorted(each)]),
  );
}

/** "now has default 5 (before: 10)" */
export function describeSetting(name: string, before: Json | undefined, after: Json | undefined): string {
  if (after === undefined) return `no longer has ${name} (before: ${quote(before)})`;
  return `now has ${name} ${quote(after)}${before === undefined ? '' : ` (before: ${quote(before)})`}`;
}

export const howReworded = (before: string, after: string): string =>
  before ? (after ? 'changed' : 'is gone') : 'is new';
