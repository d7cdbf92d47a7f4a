import type { Support } from './builtin-support';
import { type KnownModelId, MODELS, modelFacts } from './models';

export const LEAST_ADVICE_TOKENS = 1024;

/** The published pairs, as ranks: a model advises those up to its own rank. Haiku 4.5 advises none. */
const RANKS: readonly (readonly string[])[] = [
  ['claude-haiku-4-5', 'claude-haiku-4-5-20251001'],
  ['claude-sonnet-4-6'],
  ['claude-opus-4-6'],
  ['claude-sonnet-5'],
  ['claude-opus-4-7', 'claude-opus-4-8'],
  ['claude-opus-5', 'claude-fable-5', 'claude-mythos-5'],
  ['claude-fable-5-1', 'claude-mythos-5-1'],
] satisfies KnownModelId[][];

const LINES = [/haiku/, /sonnet/, /opus/, /fable|mythos/];
/** The newest of the two strongest lines, the cheaper first. */
const STRONGEST: readonly KnownModelId[] = ['claude-opus-5-6', 'claude-fable-5-2'];

const rankOf = (id: string): number => RANKS.findIndex((ids) => ids.includes(id));
const lineOf = (id: string): number => LINES.findIndex((line) => line.test(id));

/** An advisor may not be weaker than the model that it advises. Both ids are the Claude API's. */
export function mayAdvise(advisor: string, executor: string): Support {
  const [own, other] = [rankOf(advisor), rankOf(executor)];
  if (own === 0) return 'no';
  if (own > 0 && other >= 0) return own >= other ? 'yes' : 'no';

  // No pair with a later model is published, so only the clear cases are judged.
  const [first, second] = [modelFacts(advisor), modelFacts(executor)];
  if (!first || !second) return 'unknown';
  const [lines, versions] = [lineOf(advisor) - lineOf(executor), first.version - second.version];
  if (lines <= 0 && versions <= 0 && lines + versions < 0) return 'no';
  const isNewest = STRONGEST.some((id) => MODELS[id] === first);
  return lineOf(advisor) > 0 && lines >= 0 && (versions >= 0 || isNewest) ? 'yes' : 'unknown';
}

export function advisorFor(executor: string): KnownModelId {
  return STRONGEST.find((advisor) => mayAdvise(advisor, executor) === 'yes') ?? 'claude-fable-5-2';
}
