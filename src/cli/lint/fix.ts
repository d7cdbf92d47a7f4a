import { fixSource } from '../../core/formats/fix-source';
import type { ToolFile } from '../../core/project/reading';
import { plural } from '../../core/words';
import { type PathReading, readPath } from '../read-input';
import { replaceFile } from '../replace-file';
import type { LintOptions } from './lint';
import { type FileReport, isFixable, reportOn } from './report';

interface Fixed {
  /** What is left to report, at its place in the files as they now are. */
  readonly reports: readonly FileReport[];
  readonly note: string;
}

export async function fixPath(path: string, original: PathReading, options: LintOptions): Promise<Fixed> {
  const { reading, count } = path === '-' ? { reading: original, count: 0 } : await fixed(path, original, options);
  const reports = await reportOn(reading, options);
  const unfixed = reports.filter(({ findings }) => findings.some(isFixable));
  if (path === '-') {
    return {
      reports,
      note: unfixed.length > 0 ? '--fix cannot edit standard input in place, so nothing was changed.' : '',
    };
  }
  const left = unfixed.flatMap(({ findings }) => findings.filter(isFixable)).length;
  const notes = [
    count > 0 && `Applied ${plural(count, 'fix', 'fixes')}.`,
    left > 0 && `${plural(left, 'fix', 'fixes')} ${whyLeft(unfixed[0]?.file)}`,
  ];
  return { reports, note: notes.filter(Boolean).join(' ') };
}

async function fixed(
  path: string,
  original: PathReading,
  options: LintOptions,
): Promise<{ reading: PathReading; count: number }> {
  const { opened, show } = original;
  const files: ToolFile[] = [];
  let count = 0;
  for (const file of original.files) {
    const { source } = file;
    const mended = source && (await fixSource({ ...file, source }, { ...options, fileName: show(file.path) }));
    if (source && mended && mended.count > 0) {
      await replaceFile(show(file.path), source.text, mended.imported.source.text);
    }
    count += mended?.count ?? 0;
    files.push({ ...file, ...mended?.imported });
  }
  if (!opened) return { reading: { ...original, files }, count };

  const { planFixes } = await import('../../core/project/fix');
  const plan = await planFixes(opened.project, opened.scope, original, options);
  for (const { path: file, before, after } of plan.files) await replaceFile(show(file), before, after);
  count += plan.count;
  return { reading: count > 0 ? await readPath(path, { from: options.from, isLenient: true }) : original, count };
}

function whyLeft(file: ToolFile | undefined): string {
  if (!file?.source) return 'could not be written safely into the code.';
  if (file.source.unread.length > 0) return 'not made: a tool is edited only when all of it was read.';
  if (file.format !== 'claude') return 'cannot be made in this format: convert it to claude first.';
  return 'could not be made in place, as when other places use the same value.';
}
