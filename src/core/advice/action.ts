import type { Problem } from '../lint/report';
import type { Fix } from '../lint/rule';
import type { Subject, Target } from '../lint/target';
import { formatCount } from '../words';
import type { Mock } from '../workspace/mocks';

/** A tool that is on, with what is known about it. */
export interface Surveyed extends Subject {
  readonly name: string;
  readonly problems: readonly Problem[];
  readonly mocks?: readonly Mock[];
  /** It was read from source code or listed by a server, so a library may have generated its schema. */
  readonly isFromCode?: boolean;
}

/** A set of tools that are sent together. */
export interface Survey {
  readonly tools: readonly Surveyed[];
  /** The problems that belong to no tool. */
  readonly request: readonly Problem[];
  readonly target: Target;
}

/** One tool's part in an action. */
export interface Item {
  readonly toolId: string;
  readonly name: string;
  /** How many fewer a request then takes. */
  readonly tokens?: number;
  readonly fixes?: readonly Fix[];
}

export interface Action {
  readonly id: string;
  /** `fix` applies the items' fixes. `describe`, `show` and `results` take the user to work of their own. */
  readonly kind: 'fix' | 'switch-off' | 'defer' | 'cache' | 'describe' | 'show' | 'results';
  /** A command: "Remove unused definitions". */
  readonly title: string;
  /** What it gains: "23,700 fewer tokens a request". */
  readonly size: string;
  readonly detail: string;
  /** Why it may not reach the user's files. */
  readonly caveat?: string;
  readonly items: readonly Item[];
  /** The tokens that it adds, however many of its items are taken. */
  readonly addedTokens?: number;
  readonly needsReview?: boolean;
  /** Where `show` goes. */
  readonly problem?: Problem;
  /** See `WEIGHTS`. */
  readonly weight: number;
}

/** What matters how much. Tokens weigh their share of the request, in percent, on top of their base. */
export const WEIGHTS = {
  error: 1000,
  warning: 40,
  deprecated: 35,
  largeResult: 32,
  descriptions: 30,
  saving: 18,
  cache: 22,
  defer: 21,
  /** Anything lighter only makes up the number. */
  worthDoing: 20,
  hint: 5,
} as const;

export const itemOf = ({ id, name }: Surveyed): Item => ({ toolId: id, name });

export function fewerTokens(tokens: number): string {
  return `${formatCount(Math.abs(tokens))} ${tokens < 0 ? 'more' : 'fewer'} tokens a request`;
}
