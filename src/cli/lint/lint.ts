import { readTools } from '../../core/formats/read';
import type { Chosen } from '../../core/formats/subjects';
import { countBySeverity } from '../../core/lint/report';
import { messageOf, plural } from '../../core/words';
import { neighboursOf } from '../neighbours';
import { readInput } from '../read-input';
import { printable } from '../terminal';
import { checkFile, type FileReport } from './check-file';
import { jsonReport } from './json';
import { sarifReport } from './sarif';
import { textReport } from './text';

export interface LintOptions extends Chosen {
  readonly from?: string;
  readonly format: keyof typeof REPORTERS;
  readonly fix?: boolean;
  readonly maxWarnings?: number;
}

const REPORTERS = { text: textReport, json: jsonReport, sarif: sarifReport };

/** Returns the exit code. A file that cannot be read does not stop the others from being checked. */
export async function lint(files: readonly string[], options: LintOptions): Promise<number> {
  const reports: FileReport[] = [];
  let hasFailure = false;
  for (const file of new Set(files)) {
    try {
      reports.push(await lintFile(file, options));
    } catch (error) {
      tell(messageOf(error));
      hasFailure = true;
    }
  }
  process.stdout.write(REPORTERS[options.format](reports));

  const { error: errors, warning: warnings } = countBySeverity(reports.flatMap((report) => report.findings));
  const hasTooMany = warnings > (options.maxWarnings ?? Infinity);
  if (hasTooMany) tell(`${plural(warnings, 'warning')}, and --max-warnings allows ${options.maxWarnings}.`);
  if (hasFailure) return 2;
  return errors > 0 || hasTooMany ? 1 : 0;
}

async function lintFile(file: string, options: LintOptions): Promise<FileReport> {
  const imported = await readInput(file, (text) =>
    readTools(text, { from: options.from, fileName: file, isLenient: true, readNeighbour: neighboursOf(file) }),
  );
  if (!options.fix) return checkFile(file, imported, options);
  const { fixFile } = await import('./fix-file');
  const fixed = await fixFile(file, imported, options);
  if (fixed.note) tell(`${file}: ${fixed.note}`);
  return fixed.report;
}

function tell(message: string): void {
  console.error(`toolwright: ${printable(message)}`);
}
