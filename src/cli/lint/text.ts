import { modelsByTool } from '../../core/formats/subjects';
import { describeTarget } from '../../core/lint/context';
import { countBySeverity, SEVERITIES } from '../../core/lint/report';
import { listOf, plural } from '../../core/words';
import { paint, printable } from '../terminal';
import { type FileFinding, type FileReport, isFixable } from './report';

const COLOURS = { error: 'red', warning: 'yellow', hint: 'dim' } as const;

/** A line for each finding. `clean` is the verdict when there is none. */
export function textReport(reports: readonly FileReport[], clean?: string): string {
  if (reports.length === 0) return '';
  const lines = reports.flatMap(({ path, findings }) => findings.map((finding) => lineFor(path, finding)));
  return `${lines.join('')}${lines.length > 0 ? '\n' : ''}${summaryOf(reports, clean)}\n`;
}

export function lineFor(path: string, finding: FileFinding): string {
  const { severity, toolName, message, rule } = finding;
  const { path: file, line, column } = finding.writtenAt ?? { ...finding, path };
  const said = printable(toolName ? `${toolName}: ${message}` : message);
  return `${printable(file)}:${line}:${column}: ${paint(COLOURS[severity], severity)}: ${said} ${paint('dim', `[${rule}]`)}\n`;
}

export function summaryOf(reports: readonly FileReport[], clean = 'No problems'): string {
  const findings = reports.flatMap((report) => report.findings);
  const requests = reports.flatMap((report) => report.requests);
  const counts = countBySeverity(findings);
  const found = SEVERITIES.filter((level) => counts[level] > 0).map((level) => plural(counts[level], level));
  const tools = plural(modelsByTool(requests).size, 'tool');
  const models = printable(listOf([...new Set(requests.map(({ target }) => describeTarget(target)))]));
  const fixable = reports.flatMap((report) => (report.path !== '-' ? report.findings.filter(isFixable) : []));
  const offer = fixable.length > 0 ? ` --fix can mend ${fixable.length}.` : '';
  return `${listOf(found) || clean} in ${tools}, for ${models}.${offer}`;
}
