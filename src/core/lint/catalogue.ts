import { SOURCES } from '../claude/sources';
import type { Level, RuleLevels } from '../workspace/levels';
import type { RuleInfo } from './rule';
import { RULE_GROUPS } from './rules';

/** What the page and the docs say about a rule. */
export type RuleHelp = Omit<RuleInfo, 'examples'> & Partial<Pick<RuleInfo, 'examples'>>;

/** The parser reports this one, before there is a tool for any rule to look at. */
export const JSON_SYNTAX: RuleHelp = {
  id: 'json-syntax',
  severity: 'error',
  title: 'The text is not valid JSON',
  reason:
    'A tool is strict JSON: double quotes, no comments, no trailing commas, and no key twice. Broken text is still saved, and the other rules resume once it parses.',
  source: SOURCES.json,
};

/** The readers report this one. */
export const UNREAD: RuleHelp = {
  id: 'unread',
  severity: 'warning',
  title: 'Part of the input was not read',
  reason:
    'A verdict covers only what was read. An entry that was left out, a reference to another document, or a value that source code computes when it runs, is named here, and the other rules say nothing that would rest on it.',
  source: SOURCES.defineTools,
};

export const CATALOGUE: readonly { readonly title: string; readonly rules: readonly RuleHelp[] }[] = RULE_GROUPS.map(
  (group, index) => (index === 0 ? { ...group, rules: [JSON_SYNTAX, UNREAD, ...group.rules] } : group),
);

const BY_ID = new Map(CATALOGUE.flatMap(({ rules }) => rules.map((rule) => [rule.id, rule])));

export function helpFor(ruleId: string): RuleHelp | undefined {
  return BY_ID.get(ruleId);
}

/** The highest level at which a rule reports, with these settings. */
export function levelIn(levels: RuleLevels, { id, severity, isPolicy, isOptIn }: RuleHelp): Level {
  if (severity === 'error' && !isPolicy) return severity;
  return levels[id] ?? (isOptIn ? 'off' : severity);
}
