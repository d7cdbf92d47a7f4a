import { DEFAULT_MODEL } from '../claude/models';
import { entriesOf, equalData, type JsonObject } from '../document/json';
import { JSON_NOTATION } from '../document/notation';
import { printJson } from '../document/print';
import { rewrite } from '../document/rewrite';
import { spliced } from '../document/splice';
import { levelsOfTool } from '../formats/subjects';
import { writtenOf } from '../formats/text/strict-json';
import { helpFor } from '../lint/catalogue';
import { type RuleLevels, withLevel } from '../workspace/levels';
import { labelOf } from '../workspace/tools';
import type { ToolEntry, Workspace } from '../workspace/workspace';
import { BYTE_ORDER_MARK, type Config, parseConfig, readConfig } from './read';

// Between toolwright.config.json and the workspace that a project opens as.

const SETTINGS = ['model', 'host', 'tokenCeiling', 'rules', 'toolRules'] as const;

/** The part of the file that the page can change. */
export type Settings = Pick<Config, (typeof SETTINGS)[number]>;

/** Takes in what the file has changed since `before`, setting by setting. What was set in the page meanwhile stays. */
export function withConfig(workspace: Workspace, config: Config, before: Config = {}): Workspace {
  const isChanged = (key: 'model' | 'host' | 'tokenCeiling'): boolean => config[key] !== before[key];
  const settings = {
    ...workspace.settings,
    ...(isChanged('model') && { model: config.model ?? DEFAULT_MODEL }),
    ...(isChanged('host') && { host: config.host }),
  };
  const tools = workspace.tools.map((tool) => {
    const levels = carried(tool.levels, levelsIn(before, tool), levelsIn(config, tool));
    return levels === tool.levels ? tool : { ...tool, levels };
  });
  return {
    ...workspace,
    ...((isChanged('model') || isChanged('host')) && { settings }),
    ...(isChanged('tokenCeiling') && { tokenCeiling: config.tokenCeiling }),
    levels: carried(workspace.levels, before.rules, config.rules),
    tools: tools.some((tool, index) => tool !== workspace.tools[index]) ? tools : workspace.tools,
  };
}

const nameOnDisk = (tool: ToolEntry): string => tool.origin?.name ?? labelOf(tool);

/** Under either name, while a rename is not saved. */
function levelsIn(config: Config, tool: ToolEntry): RuleLevels {
  return config.toolRules ? { ...levelsOfTool(config, nameOnDisk(tool)), ...levelsOfTool(config, labelOf(tool)) } : {};
}

function carried(levels: RuleLevels, from: RuleLevels = {}, to: RuleLevels = {}): RuleLevels {
  return Object.keys({ ...from, ...to })
    .filter((id) => from[id] !== to[id] && levels[id] !== to[id])
    .reduce((all, id) => withLevel(all, id, to[id]), levels);
}

/** What the file would have to say for it to agree with the workspace. */
export function settingsOf({ settings, levels, tokenCeiling, tools }: Workspace, before: Config = {}): Settings {
  return {
    model: settings.model === (before.model ?? DEFAULT_MODEL) ? before.model : settings.model,
    host: settings.host,
    tokenCeiling,
    rules: inOrderOf(before.rules, known(levels)),
    toolRules: inOrderOf(before.toolRules, toolRulesOf(tools, before)),
  };
}

export function changedSettings(before: Config, after: Settings): (keyof Settings)[] {
  return SETTINGS.filter((key) => !equalData(after[key], before[key]));
}

/** The file with these settings, edited in place. Without `text`, a new file. Throws if they are not valid. */
export function writeConfig(text: string | undefined, settings: Settings): string {
  const document = parseConfig(text ?? '{}');
  const changes = changedSettings(readConfig(document.text), settings).map((key) => [key, settings[key]]);
  const merged = { ...(document.value as JsonObject), ...Object.fromEntries(changes) };
  const value = Object.fromEntries(entriesOf(merged).filter(([, setting]) => setting !== undefined));
  const edits = rewrite(document.text, writtenOf(document.tree, document.value), value, JSON_NOTATION);
  const written =
    text === undefined
      ? `${printJson(value)}\n`
      : (BYTE_ORDER_MARK.exec(text)?.[0] ?? '') + spliced(document.text, edits);
  readConfig(written);
  return written;
}

/** The file may also name tools that are not open here, and those stay. */
function toolRulesOf(tools: readonly ToolEntry[], before: Config): Record<string, RuleLevels> {
  const open = new Set((before.toolRules ? tools : []).flatMap((tool) => [nameOnDisk(tool), labelOf(tool)]));
  const byName = new Map(
    Object.entries(before.toolRules ?? {}).filter(([name, levels]) => !open.has(name) || isEmpty(levels)),
  );
  for (const tool of tools.filter(({ levels }) => !isEmpty(levels))) {
    const name = labelOf(tool);
    const levels = inOrderOf(levelsOfTool(before, name), { ...byName.get(name), ...known(tool.levels) });
    if (levels && !isEmpty(levels)) byName.set(name, levels);
  }
  return Object.fromEntries(byName);
}

const isEmpty = (object: object): boolean => Object.keys(object).length === 0;

/** A workspace may hold an id that no rule has, which the file would be refused for. */
function known(levels: RuleLevels): RuleLevels {
  return Object.fromEntries(Object.entries(levels).filter(([id]) => helpFor(id)));
}

/** Keeps the file's order, and leaves no empty object that it did not have. */
function inOrderOf<Members extends object>(before: Members | undefined, now: Members): Members | undefined {
  if (isEmpty(now)) return before && isEmpty(before) ? before : undefined;
  const kept = Object.entries(before ?? {}).filter(([key]) => Object.hasOwn(now, key));
  return { ...Object.fromEntries(kept), ...now };
}
