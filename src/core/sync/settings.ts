import { type Config, readConfig } from '../config/read';
import { changedSettings, type Settings, settingsOf, writeConfig } from '../config/workspace';
import { CONFIG_FILE } from '../config-file';
import type { JsonObject } from '../document/json';
import { printJson } from '../document/print';
import { ImportError } from '../formats/import-error';
import type { WritePlan } from '../source/plan';
import type { Workspace } from '../workspace/workspace';
import type { OpenedProject } from './contents';
import type { ProjectGap, ProjectSettings, Snapshot } from './snapshot';

// toolwright.config.json, as one more file of a project.

const IS_OUTSIDE = `The settings belong in a ${CONFIG_FILE} outside what was opened, and nothing is written there. Open that folder to save them, or copy them in.`;

const isInside = ({ project, scope }: OpenedProject): boolean =>
  scope.file === undefined && project.paths.includes(CONFIG_FILE);

export function settingsText(opened: OpenedProject): string | undefined {
  return isInside(opened) ? (opened.project.read(CONFIG_FILE) ?? '') : opened.outerSettings;
}

/** A file that cannot be read gives no settings, so that those last read stay. */
export function readSettings(text: string | undefined): { settings?: ProjectSettings; gaps: ProjectGap[] } {
  try {
    return { settings: { config: text === undefined ? {} : readConfig(text), hasFile: text !== undefined }, gaps: [] };
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    const place = { file: CONFIG_FILE, line: error.position?.line ?? 1 };
    return { gaps: [{ place, reason: error.reason, isBroken: true }] };
  }
}

/** Nothing if the file says the same. Trying another model is no reason to give a project its first file. */
export function unsavedSettings(workspace: Workspace, { settings, hasFiles }: Snapshot): Settings | undefined {
  if (!settings || !hasFiles) return undefined;
  const edited = settingsOf(workspace, settings.config);
  const changed = changedSettings(settings.config, edited);
  return changed.some((key) => settings.hasFile || (key !== 'model' && key !== 'host')) ? edited : undefined;
}

export function planSettings(opened: OpenedProject, settings: Settings): Pick<WritePlan, 'files' | 'left'> {
  const before = settingsText(opened);
  const leave = (reason: string, code?: string): Pick<WritePlan, 'files' | 'left'> => ({
    files: [],
    left: [{ tool: CONFIG_FILE, path: [], places: [], reason, code }],
  });
  try {
    const after = writeConfig(before, settings);
    if (after === before) return { files: [], left: [] };
    if (isInside(opened)) return { files: [{ path: CONFIG_FILE, before: before ?? '', after }], left: [] };
    // A new file would hide the one further up.
    if (before !== undefined || opened.scope.file !== undefined) return leave(IS_OUTSIDE, printed(readConfig(after)));
    return { files: [{ path: CONFIG_FILE, before: '', after, isNew: true }], left: [] };
  } catch (error) {
    if (error instanceof ImportError) return leave(error.reason);
    throw error;
  }
}

const printed = (config: Config): string => printJson(config as JsonObject);
