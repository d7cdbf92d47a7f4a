import { createHash } from 'node:crypto';
import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import { helpFor } from '../../core/lint/catalogue';
import type { Severity } from '../../core/lint/rule';
import type { FileReport, Stretch } from './report';

const LEVELS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', hint: 'note' };

/** SARIF 2.1.0, which code scanning services read. */
export function sarifReport(reports: readonly FileReport[]): string {
  const ruleIds = [...new Set(reports.flatMap(({ findings }) => findings.map(({ rule }) => rule)))];
  const rules = ruleIds
    .flatMap((id) => helpFor(id) ?? [])
    .map(({ id, title, reason, source, severity }) => ({
      id,
      shortDescription: { text: title },
      fullDescription: { text: reason },
      help: { text: `${reason} See ${source}`, markdown: `${reason}\n\n[Source](${source})` },
      helpUri: source,
      defaultConfiguration: { level: LEVELS[severity] },
    }));
  const results = reports.flatMap(({ path, findings }) => {
    const fingerprintOf = fingerprinter();
    return findings.map(({ rule, severity, message, pointer, toolName, writtenAt, ...stretch }) => ({
      ruleId: rule,
      level: LEVELS[severity],
      message: { text: message },
      locations: [locationOf(writtenAt ?? { ...stretch, path })],
      partialFingerprints: { primaryLocationLineHash: fingerprintOf(rule, pointer, toolName) },
      properties: { pointer },
    }));
  });
  const run = { tool: { driver: { name: 'toolwright', version, rules } }, columnKind: 'utf16CodeUnits', results };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function locationOf({ path, line, column, endLine, endColumn }: Stretch & { readonly path: string }): object {
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation: { uri: uriOf(path) }, region } };
}

/** Leaves out lines and list positions, so that an alert stays the same one when its tool moves. */
function fingerprinter(): (rule: string, pointer: string, toolName?: string) => string {
  const counts = new Map<string, number>();
  return (rule, pointer, toolName) => {
    const identity = [rule, toolName, pointer.replace(/\/\d+(?=\/|$)/g, '')].join('\n');
    const count = (counts.get(identity) ?? 0) + 1;
    counts.set(identity, count);
    return `${createHash('sha256').update(identity).digest('hex').slice(0, 16)}:${count}`;
  };
}

function uriOf(path: string): string {
  return isAbsolute(path) ? pathToFileURL(path).href : path.split(sep).map(encodeURIComponent).join('/');
}
