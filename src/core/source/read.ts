import { searchedPaths } from './folder';
import { LANGUAGES, languageOf } from './languages';
import { openFiles, type Project } from './project';
import { type Gap, type SourceTool, toSourceTool } from './tool';
import type { Traced } from './traced';

export interface SourceReading {
  /** By file, and then in the order of declaration. */
  readonly tools: readonly SourceTool[];
  /** Declarations that were seen and not understood, and files that could not be read. */
  readonly missed: readonly Gap[];
  /** The files that mention tools, and those that were followed from them. */
  readonly parsed: readonly string[];
  /** The objects, lists and requests that are written in one of those, and are no part of another. */
  readonly dataIn: (file: string) => readonly Traced[];
}

/**
 * Reads the tools that a project declares. `named` files are searched in place of the whole, even if they are tests.
 * With `isThorough`, they are parsed even if they never mention tools, and so are the files that they pass on.
 */
export async function readSource(
  project: Project,
  named?: readonly string[],
  isThorough = false,
): Promise<SourceReading> {
  const files = openFiles(project);
  const paths = named ?? searchedPaths(project);
  const readings = await Promise.all(
    LANGUAGES.map(async (language) => {
      const own = paths.filter((path) => languageOf(path) === language).sort();
      const entries = own.filter((path) => isThorough || language.mentionsTools(files.read(path) ?? ''));
      const found = entries.length > 0 ? await (await language.load()).read(files, entries, isThorough) : undefined;
      const unreadable = own
        .filter((path) => files.read(path) === undefined)
        .map((file) => ({ span: { file, start: 0, end: 0 }, reason: 'This file could not be read.', isBroken: true }));
      return { tools: [], parsed: [], ...found, missed: [...unreadable, ...(found?.missed ?? [])] };
    }),
  );
  return {
    tools: inFileOrder(readings.flatMap(({ tools }) => tools.map((tool) => toSourceTool(tool, files)))),
    missed: inFileOrder(
      readings.flatMap(({ missed }) => missed.map(({ span, ...gap }) => ({ place: files.placeOf(span), ...gap }))),
    ),
    parsed: readings.flatMap(({ parsed }) => parsed),
    dataIn: (file) => readings[LANGUAGES.findIndex((each) => each === languageOf(file))]?.dataIn?.(file) ?? [],
  };
}

function inFileOrder<T extends Pick<Gap, 'place'>>(items: T[]): T[] {
  return items.sort(({ place: a }, { place: b }) => Number(a.file > b.file) - Number(a.file < b.file));
}
