import type { App } from '../store/app';
import type { Listen } from './window-events';

/** Some lists trail the change that empties a row. */
const SECOND_LOOK_MS = 300;

/** Keeps the focus where the user expects it. */
export function guardFocus(on: Listen, { actions }: App): void {
  on('pointerdown', actions.expireReveal);
  on('keydown', actions.expireReveal);
  let lastClick: AbortController | undefined;
  on('click', ({ target }) => {
    // An earlier button's second look would send the focus to where that button stood.
    lastClick?.abort();
    lastClick = new AbortController();
    const button = target instanceof Element && target.closest('button');
    if (button) passFocusOnIfRemoved(button, lastClick.signal);
  });
}

/** A button such as Delete or a fix takes itself away. The next button along then gets the focus, or else the one before. */
function passFocusOnIfRemoved(button: HTMLButtonElement, signal: AbortSignal): void {
  // Its whole pane or toast may go with it.
  const neighbours = [button.closest('dialog, section'), document].flatMap((scope) => neighboursIn(scope, button));
  function passOn(): void {
    if (button.isConnected || signal.aborted) return;
    for (const neighbour of neighbours) {
      if (document.activeElement !== document.body) return;
      neighbour.focus({ preventScroll: true });
    }
  }
  requestAnimationFrame(passOn);
  setTimeout(passOn, SECOND_LOOK_MS);
}

function neighboursIn(scope: ParentNode | null, button: HTMLButtonElement): HTMLButtonElement[] {
  const buttons = [...(scope?.querySelectorAll('button') ?? [])];
  const at = buttons.indexOf(button);
  return [...buttons.slice(at), ...buttons.slice(0, at).reverse()];
}
