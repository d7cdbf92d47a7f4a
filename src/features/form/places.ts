import { type Path, startsWith, toPointer } from '../../core/document/json';
import { groupBy } from '../../core/group-by';
import type { Problem } from '../../core/lint/report';

/** Marks an element as the form's view of a place in the tool. */
export function place(path: Path): { 'data-place': string } {
  return { 'data-place': toPointer(path) };
}

const ROOM_FOR_NOTES = 60;
const FOCUSABLE = 'input, textarea, select, button';

/** Focuses the control for a place, or for the nearest place above it that the form shows. */
export function focusPlace(form: HTMLElement, path: Path): void {
  for (let length = path.length; length > 0; length--) {
    const marked = form.querySelector<HTMLElement>(`[data-place="${CSS.escape(toPointer(path.slice(0, length)))}"]`);
    if (!marked) continue;
    const control = marked.matches(FOCUSABLE) ? marked : marked.querySelector<HTMLElement>(FOCUSABLE);
    control?.closest('details')?.setAttribute('open', '');
    control?.focus({ preventScroll: true });
    if (control instanceof HTMLInputElement) control.select();
    const { top, bottom } = (control ?? marked).getBoundingClientRect();
    const view = form.getBoundingClientRect();
    if (top < view.top || bottom > view.bottom - ROOM_FOR_NOTES) {
      (control ?? marked).scrollIntoView({ block: 'center' });
    }
    return;
  }
}

export function problemsIn(problems: readonly Problem[], path: Path): Problem[] {
  return problems.filter((problem) => startsWith(problem.path, path));
}

export function hasError(problems: readonly Problem[], path: Path): boolean {
  return problems.some((problem) => problem.severity === 'error' && startsWith(problem.path, path));
}

/** Problems by the key that follows `path` in theirs. One pass, however many rows ask. */
export function problemsByKey(problems: readonly Problem[], path: Path): Map<string, Problem[]> {
  const below = problemsIn(problems, path).filter((problem) => problem.path.length > path.length);
  return groupBy(below, (problem) => String(problem.path[path.length]));
}
