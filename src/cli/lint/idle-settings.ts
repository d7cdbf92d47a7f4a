import { closest } from '../../core/closest';
import { toolName } from '../../core/formats/losses';
import { levelsOfTool } from '../../core/formats/subjects';
import type { FoundConfig } from '../config';
import type { FileReport } from './report';

/** Says which settings did nothing in a check of the whole project, as they would otherwise seem to be in force. */
export function idleSettings({ file, config }: FoundConfig, reports: readonly FileReport[]): string[] {
  const names = new Set(reports.flatMap((report) => report.file?.tools ?? []).map((tool) => toolName(tool.definition)));
  const absent = Object.keys(config.toolRules ?? {})
    .filter((name) => !names.has(name))
    .map((name) => {
      const meant = closest(name, names);
      return `toolRules has "${name}", and no tool has that name.${meant ? ` Did you mean "${meant}"?` : ''}`;
    });
  const unlowered = reports
    .flatMap(({ findings }) => findings)
    .filter(({ rule, severity, toolName: name = '' }) => {
      const level = levelsOfTool(config, name)[rule] ?? config.rules?.[rule] ?? severity;
      return severity === 'error' && level !== 'error';
    })
    .map(({ rule }) => `${rule} is set lower, but what the API would reject stays an error.`);
  return [...new Set([...absent, ...unlowered])].map((note) => `${file}: ${note}`);
}
