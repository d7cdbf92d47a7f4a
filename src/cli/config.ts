import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { CONFIG_FILE } from '../core/config/file-name';
import type { Config } from '../core/config/read';
import type { Chosen } from '../core/formats/subjects';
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

export const isConfigFile = (path: string): boolean => basename(path) === CONFIG_FILE;

/** The nearest toolwright.config.json at or above a path, which need not exist. `-` starts at the working folder. */
export async function findConfig(path: string, { config }: ConfigFlags = {}): Promise<FoundConfig | undefined> {
  const file = config ?? nearestTo(resolve(path === '-' ? '.' : path));
  if (!file) return undefined;
  const { readConfig } = await import('../core/config/read');
  return readInput(file, async (text) => ({ file, text, config: readConfig(text) }));
}

/** What to check an input for: the flags, and then its project's settings. */
export async function settingsFor(path: string, flags: ConfigFlags): Promise<Chosen> {
  const { paths: _, ...config } = (await findConfig(path, flags))?.config ?? {};
  return { ...config, model: flags.model ?? config.model, host: flags.host ?? config.host };
}

/** The inputs that it names, from the working folder. */
export function pathsOf({ file, config: { paths = ['.'] } }: FoundConfig): string[] {
  return paths.map((path) => relative('.', resolve(dirname(file), path)) || '.');
}

function nearestTo(path: string): string | undefined {
  const file = join(path, CONFIG_FILE);
  if (existsSync(file)) return relative('.', file);
  return dirname(path) === path ? undefined : nearestTo(dirname(path));
}
