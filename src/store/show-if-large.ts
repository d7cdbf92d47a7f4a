import { MANY_TOOLS } from '../core/budget/deferral';
import type { App } from './app';

/** When many tools arrive, what to do first matters more than the first of them. */
export function showIfLarge({ actions }: Pick<App, 'actions'>, arrived: number): void {
  if (arrived > MANY_TOOLS) actions.showView('budget');
}
