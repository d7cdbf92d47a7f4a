import { realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { toPointer } from '../../core/document/json';
import { ImportError } from '../../core/formats/import-error';
import type { Imported } from '../../core/formats/types';
import { editsFrom } from '../../core/project/edits';
import { nothingIn } from '../../core/project/imported';
import type { ProjectReading } from '../../core/project/reading';
import { planProjectWrite } from '../../core/project/write';
import type { ChangedFile, LeftChange, WritePlan } from '../../core/source/plan';
import { folderOf } from '../../core/source/project';
import { patchOf } from '../../core/source/write';
import { plural } from '../../core/words';
import { printNotes } from '../notes';
import { type OpenedPath, openPath, readOpened } from '../open-path';
import { naming, readToolsFile } from '../read-input';
import { replaceFiles } from '../replace-file';
import { printable } from '../terminal';

export interface ApplyOptions {
  readonly base?: string;
  readonly dryRun?: boolean;
}

const NOTHING: ProjectReading = { files: [], missed: [], parsed: [] };

/** Returns the exit code. */
export async function apply(
  editedFile: string,
  path: string,
  { base: baseFile, dryRun }: ApplyOptions,
): Promise<number> {
  if (path === '-') throw new Error('Standard input cannot be changed. Name the folder or file that holds the tools.');
  if (editedFile === '-' && baseFile === '-') throw new Error('Only one of the files can be standard input.');
  const edited = await readSide(editedFile);
  const base = baseFile === undefined ? undefined : await readSide(baseFile);
  const { opened, reading } = await naming(path, () => open(path, [editedFile, baseFile], base !== undefined));

  const own = reading.files.flatMap((file) => file.tools.map((tool) => ({ ...tool, file: file.path })));
  const { edits, left: unpaired } = await editsFrom(base?.tools ?? own, edited);
  const plan = await planProjectWrite(opened.project, opened.scope, reading, edits);
  if (dryRun) process.stdout.write(patchOf(forPatch(plan.files, opened)));
  else await replaceFiles(plan.files.map((file) => ({ ...file, path: opened.show(file.path) })));

  const left = [...unpaired, ...plan.left];
  for (const change of left) console.error(describeLeft(change, opened));
  console.error(summaryOf({ ...plan, left }, opened, dryRun));
  // An entry that could not be read may have held an edit.
  return left.length > 0 || edited.losses.some(({ isOmission }) => isOmission) ? 1 : 0;
}

async function readSide(file: string): Promise<Imported> {
  const imported = await readToolsFile(file);
  printNotes(imported.losses.filter(({ isOmission }) => isOmission));
  return imported;
}

/** With a base, the path need not hold a tool that can be read: its texts are searched for, in any language. */
async function open(
  path: string,
  inputs: readonly (string | undefined)[],
  hasBase: boolean,
): Promise<{ opened: OpenedPath; reading: ProjectReading }> {
  const whole = openPath(path);
  // The edited file and the base often lie in the folder, and are no part of what is changed.
  const own = new Set(
    inputs.flatMap((file) => (file && file !== '-' && statSync(file).isFile() ? realpathSync(file) : [])),
  );
  const paths = whole.project.paths.filter((file) => file === whole.scope.file || !own.has(join(whole.root, file)));
  const opened = { ...whole, project: { ...whole.project, paths } };
  const reading = await readOpened(opened, { isLenient: true }).catch((error: unknown) => {
    if (hasBase && error instanceof ImportError && !/\.(json|ya?ml)$/.test(path)) return NOTHING;
    throw error;
  });
  if (!hasBase && reading.files.length === 0) throw nothingIn(reading, opened.show);
  return { opened, reading };
}

/** Paths start at the current folder, where `git apply` would run. If the files lie elsewhere, they start at the path. */
function forPatch(files: readonly ChangedFile[], { root, scope }: OpenedPath): ChangedFile[] {
  const from = (folder: string): ChangedFile[] =>
    files.map((file) => ({ ...file, path: relative(folder, join(root, file.path)).replaceAll(sep, '/') }));
  const starts = [process.cwd(), join(root, scope.folder ?? folderOf(scope.file ?? ''))];
  const isInside = ({ path }: ChangedFile): boolean => !path.startsWith('../') && !isAbsolute(path);
  return starts.map(from).find((moved) => moved.every(isInside)) ?? [...files];
}

function describeLeft({ tool, path, places, reason, code }: LeftChange, { show }: OpenedPath): string {
  const [first, ...others] = places.map(({ file, line, column }) => `${show(file)}:${line}:${column}`);
  const lines = [
    `${first ? `${first}: ` : ''}left: ${[tool, toPointer(path)].filter(Boolean).join(' ')}: ${reason}`,
    ...others.map((place) => `  or at ${place}`),
    ...(code?.split('\n').map((line, index) => `  ${index === 0 ? 'use:' : '    '} ${line}`) ?? []),
  ];
  return lines.map(printable).join('\n');
}

function summaryOf({ files, written, left }: WritePlan, { show }: OpenedPath, isDryRun = false): string {
  const count = plural(written.filter(({ places }) => places.length > 0).length, 'change');
  const where = files.length === 1 && files[0] ? printable(show(files[0].path)) : plural(files.length, 'file');
  const done =
    files.length > 0 ? `${isDryRun ? 'Would write' : 'Wrote'} ${count} to ${where}.` : 'Nothing was changed.';
  if (left.length > 0) return `${done} ${plural(left.length, 'change is', 'changes are')} left to make by hand.`;
  return files.length > 0 ? done : 'There are no differences to write.';
}
