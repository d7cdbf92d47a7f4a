import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { attempt } from '../core/attempt';
import type { Config } from '../core/config/read';
import { CONFIG_FILE, isConfigFile } from '../core/config-file';
import type { Chosen } from '../core/formats/subjects';
import { decodeText } from '../core/formats/text/decode';
import { readInput } from './read-input';

export interface FoundConfig {
  /** From the working folder. */
  readonly file: string;
  readonly text: string;
  readonly config: Config;
}

export interface ConfigFlags extends Pick<Chosen, 'model' | 'host'> {
  /** A file to use in place of the nearest one, or false for none. */
  readonly config?: string | false;
}

/** The nearest toolwright.config.json at or above a path, which need not exist. `-` starts at the working folder. */
async function findConfig(path: string, { config }: ConfigFlags = {}): Promise<FoundConfig | undefined> {
  const file = config ?? nearestTo(resolve(path === '-' ? '.' : path));
  if (!file) return undefined;
  const { readConfig } = await import('../core/config/read');
  return readInput(file, async (text) => ({ file, text, config: readConfig(text) }));
}

/** The flags, with the settings of an input's project wherever they are silent. */
export async function withSettings<Flags extends ConfigFlags>(path: string, flags: Flags): Promise<Flags & Chosen> {
  const { paths: _, ...config } = (await findConfig(path, flags))?.config ?? {};
  return { ...config, ...flags, model: flags.model ?? config.model, host: flags.host ?? config.host };
}

/** The paths that were named, or else those of the settings. A shell's `*.json` names the settings too, which are no tools. */
export async function inputsOf(
  named: readonly string[],
  flags: ConfigFlags,
): Promise<{ paths: readonly string[]; from?: FoundConfig }> {
  const paths = named.filter((path) => !(isConfigFile(path) && existsSync(path)));
  if (paths.length > 0) return { paths };
  const from = await findConfig(named[0] ?? '.', flags);
  if (!from) throw new Error(`Name a file or a folder of tools, or list them as "paths" in a ${CONFIG_FILE}.`);
  const listed = from.config.paths ?? ['.'];
  return { from, paths: listed.map((path) => relative('.', resolve(dirname(from.file), path)) || '.') };
}

/** The text of the nearest file outside a path. One that cannot be read counts as empty, which is a fault too. */
export function settingsAbove(path: string): string | undefined {
  const file = nearestTo(dirname(path));
  return file && (attempt(() => decodeText(readFileSync(file))) ?? '');
}

function nearestTo(path: string): string | undefined {
  const file = join(path, CONFIG_FILE);
  if (existsSync(file)) return relative('.', file);
  return dirname(path) === path ? undefined : nearestTo(dirname(path));
}
