import { fixSource } from '../../core/formats/fix-source';
import type { Imported } from '../../core/formats/types';
import { plural } from '../../core/words';
import { replaceFile } from '../replace-file';
import { checkFile, type FileReport, isFixable } from './check-file';
import type { LintOptions } from './lint';

interface FixedFile {
  /** What is left to report, at its place in the file as it now is. */
  readonly report: FileReport;
  readonly note: string;
}

export async function fixFile(file: string, original: Imported, options: LintOptions): Promise<FixedFile> {
  if (file === '-') {
    const report = await checkFile(file, original, options);
    const note = '--fix cannot edit standard input in place, so nothing was changed.';
    return { report, note: report.findings.some(isFixable) ? note : '' };
  }
  const { imported, count } = await fixSource(original, { ...options, fileName: file });
  if (count > 0) await replaceFile(file, original.source.text, imported.source.text);
  const report = await checkFile(file, imported, options);
  const left = report.findings.filter(isFixable).length;
  const notes = [
    count > 0 && `Applied ${plural(count, 'fix', 'fixes')}.`,
    left > 0 && `${plural(left, 'fix', 'fixes')} ${whyLeft(imported)}`,
  ];
  return { report, note: notes.filter(Boolean).join(' ') };
}

function whyLeft({ format, source }: Imported): string {
  if (source.unread.length > 0) return 'not made: a tool is edited only when all of it was read.';
  if (format !== 'claude') return 'cannot be made in this format: convert it to claude first.';
  return 'could not be made in place, as when other places use the same value.';
}
