import { looksLikeCases, readCases } from '../../core/evals/case-file';
import { type Arrival, parsedTextOf } from '../../core/formats/arrival';
import { ImportError } from '../../core/formats/import-error';
import type { ReadOptions } from '../../core/formats/read';
import { textOfFile } from '../../core/formats/text/decode';
import type { Imported } from '../../core/formats/types';
import { importedOf } from '../../core/project/imported';
import { readText } from '../../core/project/read-text';
import { isLink } from '../../core/share/link';
import { readLink } from '../../core/share/shared';
import { messageOf } from '../../core/words';
import type { CaseDraft } from '../../core/workspace/cases';
import { mapInSlices, nextTask, slicer } from '../../store/long-work';

/** One file, paste or server, and what came of reading it. */
export interface Input {
  readonly label: string;
  readonly kind: Arrival['kind'];
  /** All the files that were opened together with it. */
  readonly files?: readonly File[];
  readonly isLink?: true;
  readonly imported?: Imported;
  readonly error?: ImportError;
  /** What it held instead of tools. */
  readonly cases?: readonly CaseDraft[];
}

/** Runs a reading, and shows the preview if any of it can be imported. */
export type Read = (reading: (signal: AbortSignal) => Promise<Input[]>) => void;

export const PASTED = 'Pasted text';

type Named = Pick<Input, 'label' | 'kind' | 'isLink'>;

export async function attempt(named: Named, read: () => Promise<Imported>): Promise<Input> {
  try {
    const imported = await read();
    // Printing and parsing the tools is most of the work of an import, and is remembered.
    await mapInSlices(imported.tools, parsedTextOf);
    if (imported.tools.length > 0 || imported.workspace) return { ...named, imported };
    const reasons = imported.losses.slice(0, 3).map((loss) => loss.message);
    throw new ImportError(['There are no tools in it to import.', ...reasons].join(' '));
  } catch (error) {
    return failed(named, error);
  }
}

export function failed(named: Named, error: unknown): Input {
  return { ...named, error: error instanceof ImportError ? error : new ImportError(messageOf(error)) };
}

/** Eval cases get dropped and pasted in the same places as tools. */
async function readToolsOrCases(named: Named, text: string, options: ReadOptions): Promise<Input> {
  const input = await attempt(named, async () =>
    importedOf(await readText(text, { ...options, isLenient: true, pause: slicer() }), () => options.fileName ?? ''),
  );
  if (input.imported || !looksLikeCases(text)) return input;
  return readCases(text, options.fileName).then(
    (cases) => ({ ...named, cases }),
    (error: unknown) => failed(named, error),
  );
}

export async function readPasted(text: string, options: ReadOptions): Promise<Input[]> {
  if (isLink(text)) return [await attempt({ label: 'Shared link', kind: 'text', isLink: true }, () => readLink(text))];
  return [await readToolsOrCases({ label: PASTED, kind: 'text' }, text, options)];
}

/** A file that another one refers to is a part of that one. */
export async function readFiles(files: readonly File[], { from }: ReadOptions): Promise<Input[]> {
  const parts = new Set<File>();
  // A browser gives the names of dropped files, and not their folders.
  const claimed = new Map<File, string>();
  async function readNeighbour(path: string): Promise<string> {
    const [file, twin] = files.filter(({ name }) => name === path.split('/').at(-1));
    if (!file) throw new Error('open that file together with this one');
    if (twin || (claimed.get(file) ?? path) !== path) throw new Error('several files have that name');
    claimed.set(file, path);
    parts.add(file);
    return textOfFile(file);
  }

  const inputs = new Map<File, Input>();
  for (const file of files) {
    const named = { label: file.name, kind: 'file' } as const;
    // Decoding a large file is enough for one task.
    const read = (text: string): Promise<Input> =>
      nextTask().then(() => readToolsOrCases(named, text, { from, fileName: file.name, readNeighbour }));
    claimed.clear();
    inputs.set(file, await textOfFile(file).then(read, (error: unknown) => failed(named, error)));
  }
  return [...inputs].flatMap(([file, input]) =>
    parts.has(file) && input.imported?.format !== 'openapi' ? [] : { ...input, files },
  );
}
