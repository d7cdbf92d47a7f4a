import { resolve } from 'node:path';
import type { Chosen } from '../../core/formats/subjects';
import { UNREAD } from '../../core/lint/catalogue';
import { countBySeverity } from '../../core/lint/report';
import { messageOf, plural } from '../../core/words';
import { type ConfigFlags, inputsOf, withSettings } from '../config';
import { readPath } from '../read-input';
import { tell } from '../terminal';
import { jsonReport } from './json';
import { type FileReport, reportOn } from './report';
import { textReport } from './text';

export interface LintOptions extends Chosen, ConfigFlags {
  readonly from?: string;
  readonly format: keyof typeof REPORTERS;
  readonly fix?: boolean;
  readonly quiet?: boolean;
  readonly maxWarnings?: number;
}

const REPORTERS = {
  text: textReport,
  json: jsonReport,
  // It needs node:crypto, which is slow to load.
  sarif: async (reports: readonly FileReport[]) => (await import('./sarif')).sarifReport(reports),
};

/** Returns the exit code. A path that cannot be read does not stop the others from being checked. */
export async function lint(named: readonly string[], options: LintOptions): Promise<number> {
  const { paths, from } = await inputsOf(named, options);
  // Two files may import the same third, and the first report on it stands.
  const byPath = new Map<string, FileReport>();
  // A fault in the settings is the same for every path.
  const failures = new Set<string>();
  // Warnings that are limited have to be counted, even if they are not shown.
  const errorsOnly = options.quiet && options.maxWarnings === undefined;
  const flags = { ...options, errorsOnly, ...(from && { config: from.file }) };
  for (const path of new Set(paths)) {
    try {
      for (const report of await lintPath(path, await withSettings(path, flags))) {
        if (!byPath.has(resolve(report.path))) byPath.set(resolve(report.path), report);
      }
    } catch (error) {
      failures.add(messageOf(error));
    }
  }
  for (const failure of failures) tell(failure);
  const reports = [...byPath.values()];
  if (from && failures.size === 0) {
    const { idleSettings } = await import('./idle-settings');
    for (const note of idleSettings(from, reports)) tell(note);
  }
  process.stdout.write(await printed(reports, options));

  const { error: errors, warning: warnings } = countBySeverity(reports.flatMap((report) => report.findings));
  const hasTooMany = warnings > (options.maxWarnings ?? Infinity);
  if (hasTooMany) tell(`${plural(warnings, 'warning')}, and --max-warnings allows ${options.maxWarnings}.`);
  if (failures.size > 0) return 2;
  return errors > 0 || hasTooMany ? 1 : 0;
}

async function lintPath(path: string, options: LintOptions): Promise<readonly FileReport[]> {
  const reading = await readPath(path, { from: options.from, isLenient: true });
  if (!options.fix) return reportOn(reading, options);
  const { fixPath } = await import('./fix');
  const { reports, note } = await fixPath(path, reading, options);
  if (note) tell(`${path}: ${note}`);
  return reports;
}

async function printed(reports: readonly FileReport[], { format, quiet }: LintOptions): Promise<string> {
  if (quiet) {
    // A clean verdict would otherwise speak for what was not read.
    for (const { path, findings } of reports) {
      const unread = findings.filter(({ rule, severity }) => rule === UNREAD.id && severity !== 'error').length;
      if (unread > 0) tell(`${path}: ${plural(unread, 'part')} could not be read. Run without --quiet to see which.`);
    }
    const errors = reports.map((report) => ({
      ...report,
      findings: report.findings.filter(({ severity }) => severity === 'error'),
    }));
    return format === 'text' ? textReport(errors, 'No errors') : REPORTERS[format](errors);
  }
  if (format === 'text' && process.stdout.isTTY) return (await import('./for-terminal')).terminalReport(reports);
  return REPORTERS[format](reports);
}
