import type { Listen } from './window-events';

const COMMANDS = 'button, a[href], [role=option]';
const CONTROLS = `${COMMANDS}, input, select, textarea, summary, label`;
/** Those that people press several times running on purpose. A menu's button is not one: it would close again. */
const REPEATABLE = '[data-repeatable], [aria-pressed], [aria-expanded]:not([aria-haspopup])';

function controlAt({ target }: Event): Element | null {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  return control instanceof HTMLLabelElement ? control.control : control;
}

/** Being the same element is not enough: Send turns into Stop, and a list reuses a row for the next one. */
function actsOnce(control: Element | null): boolean {
  return control !== null && control.matches(COMMANDS) && !control.matches(REPEATABLE);
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The second click of a double click, or a held Enter, never acts on what the first one brought up. */
export function guardRepeatedClicks(on: Listen): void {
  let first: Element | null = null;
  let isStray = false;
  on('mousedown', (event) => {
    const control = controlAt(event);
    if (event.detail <= 1) first = control;
    isStray = event.detail > 1 && (control !== first || actsOnce(control));
    if (isStray) ignore(event);
  });
  for (const type of ['mouseup', 'click', 'dblclick'] as const) {
    on(type, (event) => isStray && event.detail > 1 && ignore(event));
  }
  on('keydown', (event) => event.repeat && event.key === 'Enter' && actsOnce(controlAt(event)) && ignore(event));
}
