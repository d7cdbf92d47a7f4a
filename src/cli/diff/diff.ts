import { countBreaking } from '../../core/diff/diff';
import type { Chosen } from '../../core/formats/subjects';
import { JSON_SYNTAX } from '../../core/lint/catalogue';
import { countBySeverity } from '../../core/lint/report';
import { plural } from '../../core/words';
import { type ConfigFlags, withSettings } from '../config';
import { naming, readPath } from '../read-input';
import { tell } from '../terminal';
import { compare } from './compare';
import { jsonReport } from './json';
import { markdownReport, textReport } from './text';

export interface DiffOptions extends Chosen, ConfigFlags {
  readonly since?: string;
  readonly format: keyof typeof REPORTERS;
  readonly maxWarnings?: number;
}

const REPORTERS = { text: textReport, json: jsonReport, markdown: markdownReport };
const AS_LINT_READS = { isLenient: true };

/** Returns the exit code. With `since` there is one path, and otherwise two. */
export async function diff(
  [basePath = '', headPath = basePath]: readonly string[],
  options: DiffOptions,
): Promise<number> {
  const { since, maxWarnings = Infinity } = options;
  const head = await readPath(headPath, AS_LINT_READS);
  const base =
    since === undefined
      ? await readPath(basePath, AS_LINT_READS)
      : await naming(`${basePath} at ${since}`, async () =>
          (await import('./git')).readAt(since, basePath, AS_LINT_READS),
        );

  if (base.files.length === 0) {
    tell(
      `${basePath} has no tools at ${since}, so all count as added. If they were moved, name a folder that holds both places.`,
    );
  }

  const comparison = await compare(base, head, await withSettings(headPath, options));
  process.stdout.write(REPORTERS[options.format](comparison));

  const { error: errors, warning: warnings } = countBySeverity(comparison.findings.added);
  const hasTooMany = warnings > maxWarnings;
  if (hasTooMany) tell(`${plural(warnings, 'new warning')}, and --max-warnings allows ${maxWarnings}.`);
  // What such a part says on the other side cannot be compared, so there is no verdict.
  const { added, gone } = comparison.findings;
  if ([...added, ...gone].some(({ rule }) => rule === JSON_SYNTAX.id)) return 2;
  return countBreaking(comparison.tools) > 0 || errors > 0 || hasTooMany ? 1 : 0;
}
