import { closest } from '../closest';
import { entriesOf, isArray, isObject, type JsonObject, type Path } from '../document/json';
import { positionsIn, rangeOf } from '../document/locate';
import { type ParsedDocument, parseWithTree } from '../document/parse';
import { ImportError } from '../formats/import-error';
import type { Chosen } from '../formats/subjects';
import { listOf } from '../words';
import { LEVELS } from '../workspace/levels';
import { InvalidDataError, validated } from '../workspace/validate';
import { CONFIG, RULE_LEVELS } from './definition';

export interface Config extends Chosen {
  /** From the folder of the file. */
  readonly paths?: readonly string[];
}

export const BYTE_ORDER_MARK = /^\uFEFF/;

/** What other tools, and our own flags, call these settings. */
const OTHER_NAMES = new Map([
  ...['files', 'include'].map((name) => [name, 'paths'] as const),
  ...['tools', 'overrides'].map((name) => [name, 'toolRules'] as const),
  ...['maxTokens', 'maxToolTokens', 'budget'].map((name) => [name, 'tokenCeiling'] as const),
  ['levels', 'rules'],
]);

/** Throws an `ImportError` that has the place of the first fault. */
export function readConfig(text: string): Config {
  const document = parseConfig(text);
  try {
    return checked(document.value);
  } catch (error) {
    if (!(error instanceof InvalidDataError)) throw error;
    throw new ImportError(error.message, positionsIn(document.text)(rangeOf(document.tree, error.path).offset));
  }
}

/** JSON, with the comments that editors allow in settings. Offsets do not count a byte-order mark. */
export function parseConfig(text: string): ParsedDocument {
  const document = parseWithTree(text.replace(BYTE_ORDER_MARK, ''), { lenient: true });
  if (!document.fault) return document;
  throw new ImportError(document.fault.message, positionsIn(document.text)(document.fault.offset));
}

function checked(value: unknown): Config {
  const config = objectAt(value, []);
  refuseUnknown(config, [], Object.keys(CONFIG.entries), 'setting');
  const { rules = {}, toolRules = {} } = config;
  checkLevels(rules, ['rules']);
  for (const [name, levels] of entriesOf(objectAt(toolRules, ['toolRules']))) checkLevels(levels, ['toolRules', name]);
  validated(CONFIG, config);
  // Not what valibot returns, which would lack a tool called "constructor".
  const { $schema: _, ...settings } = config;
  return settings as Config;
}

function checkLevels(value: unknown, path: Path): void {
  const levels = objectAt(value, path);
  refuseUnknown(levels, path, Object.keys(RULE_LEVELS.entries), 'rule');
  const [id] = entriesOf(levels).find(([, level]) => !LEVELS.some((each) => each === level)) ?? [];
  if (id) throw new InvalidDataError([...path, id], `should be ${listOf(LEVELS, 'or')}`);
}

function objectAt(value: unknown, path: Path): JsonObject {
  if (isObject(value)) return value;
  throw new InvalidDataError(path, `should be an object${isArray(value) ? ', not a list' : ''}`);
}

function refuseUnknown(given: JsonObject, path: Path, known: readonly string[], what: 'setting' | 'rule'): void {
  const key = Object.keys(given).find((each) => !known.includes(each));
  if (key === undefined) return;
  const meant = what === 'rule' ? ruleMeantBy(key, known) : (closest(key, known) ?? OTHER_NAMES.get(key));
  const all = what === 'rule' ? 'The output of lint and docs/rules.md give the ids' : `They are ${listOf(known)}`;
  const isMisplaced = what === 'setting' && Object.hasOwn(RULE_LEVELS.entries, key);
  const advice = isMisplaced
    ? 'It is a rule, so put it under "rules"'
    : meant
      ? `Write "${meant}" if you meant that`
      : all;
  throw new InvalidDataError([...path, key], `is not a ${what}. ${advice}`);
}

/** A misspelling, or the same words in another order. */
function ruleMeantBy(id: string, ids: readonly string[]): string | undefined {
  return closest(id, ids) ?? closest(id.split(/[-_]/).toReversed().join('-'), ids);
}
