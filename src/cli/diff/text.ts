import { type Change, isBreaking } from '../../core/diff/change';
import { breakingFirst, type ToolDiff } from '../../core/diff/diff';
import { nameOf } from '../../core/diff/pairs';
import { CHANGE_LABELS, describeCounts, describeImpact, describeVerdict } from '../../core/diff/summary';
import { wordDiff } from '../../core/diff/words';
import { countBySeverity, SEVERITIES } from '../../core/lint/report';
import { formatCount, listOf, plural } from '../../core/words';
import { paint as inColour, printable } from '../terminal';
import type { Comparison, PlacedFinding } from './compare';

type Paint = typeof inColour;

const PLAIN: Paint = (_colour, text) => text;
const LABEL_WIDTH = Math.max(...Object.values(CHANGE_LABELS).map(({ length }) => length));
/** GitHub refuses a comment of more than 65,536 characters. */
const LONGEST_DETAILS = 60_000;

export function textReport(comparison: Comparison): string {
  const summary = [
    `${verdictOf(comparison)} ${describeCounts(comparison.tools)}`,
    ...describeImpact(comparison.impact).map(printable),
  ];
  return `${[...detailsOf(comparison, inColour), [...summary, ...caveatsOf(comparison)].join('\n')].join('\n\n')}\n`;
}

/** Every name and text of the user's stands inside one fence, where it cannot make a link, a tag or a mention. */
export function markdownReport(comparison: Comparison): string {
  const [tokens, cache] = describeImpact(comparison.impact);
  const facts = [describeCounts(comparison.tools), tokens, cache?.replace(/, from .*/s, '.'), ...caveatsOf(comparison)];
  const whole = detailsOf(comparison, PLAIN).join('\n\n');
  const details = whole.slice(0, LONGEST_DETAILS);
  const fence = '`'.repeat((details.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2) + 1);
  const parts = [
    `### Tools: ${verdictOf(comparison)}`,
    facts.map((fact) => `- ${fact}`).join('\n'),
    details && `${fence}text\n${details}\n${fence}`,
    whole !== details && 'There is more than fits here. Run `toolwright diff` to see it all.',
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function verdictOf({ tools, findings }: Comparison): string {
  const counts = countBySeverity(findings.added);
  const added = SEVERITIES.flatMap((level) => (counts[level] > 0 ? plural(counts[level], `new ${level}`) : []));
  const gone = findings.gone.length > 0 ? [`${plural(findings.gone.length, 'finding')} gone`] : [];
  const rest = listOf([...added, ...gone]);
  return `${describeVerdict(tools)}${rest && ` ${rest}.`}`;
}

function caveatsOf({ unread }: Comparison): string[] {
  if (unread === 0) return [];
  return [
    `${formatCount(unread)} of the input's parts could not be read, so a change there is not seen. \`toolwright lint\` lists them.`,
  ];
}

/** One paragraph for each tool that changed, those that break first, and then the findings. */
function detailsOf({ tools, findings }: Comparison, paint: Paint): string[] {
  const changed = tools.filter(({ status }) => status !== 'unchanged');
  const listed = (title: string, list: readonly PlacedFinding[]): string[] =>
    list.length > 0 ? [[paint('bold', title), ...list.map(findingLine)].join('\n')] : [];
  return [
    ...breakingFirst(changed).map((tool) => toolLines(tool, paint).join('\n')),
    ...listed('New findings', findings.added),
    ...listed('Findings that are gone', findings.gone),
  ];
}

function toolLines({ name, status, base, changes }: ToolDiff, paint: Paint): string[] {
  const what = status === 'renamed' && base ? `renamed from ${printable(nameOf(base))}` : status;
  return [`${paint('bold', printable(name))} (${what})`, ...changes.flatMap((change) => changeLines(change, paint))];
}

function changeLines(change: Change, paint: Paint): string[] {
  const { kind, message, text } = change;
  const label = CHANGE_LABELS[kind].padEnd(LABEL_WIDTH);
  const painted = isBreaking(change) ? paint('red', label) : kind === 'less-safe' ? paint('yellow', label) : label;
  const line = `  ${painted}  ${printable(message)}`;
  if (!text) return [line];
  const runs = wordDiff(text.before, text.after).map(({ text: words, side }) => {
    const shown = printable(words.replace(/\r?\n/g, '↵'));
    return side === 'added' ? paint('green', `{+${shown}+}`) : side ? paint('red', `[-${shown}-]`) : shown;
  });
  return [line, `${' '.repeat(LABEL_WIDTH + 4)}${runs.join('')}`];
}

function findingLine({ file, line, column, severity, toolName, message, rule }: PlacedFinding): string {
  return printable(`  ${file}:${line}:${column}: ${severity}: ${toolName ? `${toolName}: ` : ''}${message} [${rule}]`);
}
