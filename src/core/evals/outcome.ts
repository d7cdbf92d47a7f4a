/** These ids are in exported results and the command's output. */
export const OUTCOME_LABELS = {
  pass: 'Pass',
  'wrong-tool': 'Wrong tool',
  'missed-call': 'Missed call',
  'unwanted-call': 'Unwanted call',
  'wrong-arguments': 'Wrong arguments',
  'invalid-input': 'Invalid input',
  'forbidden-call': 'Forbidden call',
  'wrong-reply': 'Wrong reply',
  'turn-limit': 'Out of turns',
  'no-mock': 'No mock',
  'could-not-run': 'Could not run',
} as const;

export type Outcome = keyof typeof OUTCOME_LABELS;
export const OUTCOMES = Object.keys(OUTCOME_LABELS) as Outcome[];

/** The others are neither a pass nor a failure, since they say nothing about the tools. */
export function isGraded(outcome: Outcome): boolean {
  return outcome !== 'no-mock' && outcome !== 'could-not-run';
}

export function isFailure(outcome: Outcome): boolean {
  return outcome !== 'pass' && isGraded(outcome);
}
