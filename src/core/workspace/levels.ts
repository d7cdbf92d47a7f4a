export const LEVELS = ['off', 'hint', 'warning', 'error'] as const;
export type Level = (typeof LEVELS)[number];

/** Levels by rule id. What the API would reject stays an error whatever is set. */
export type RuleLevels = Readonly<Partial<Record<string, Level>>>;

/** Without a level, the rule goes back to its own. */
export function withLevel(levels: RuleLevels, ruleId: string, level: Level | undefined): RuleLevels {
  const { [ruleId]: _, ...others } = levels;
  return level ? { ...levels, [ruleId]: level } : others;
}
