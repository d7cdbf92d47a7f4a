import type { App, Store } from './app';
import type { AppState } from './state';

/** How long a part lives. Whatever it starts, it ties to this. */
export interface Lifetime {
  /** Aborted when the part is disposed. */
  readonly signal: AbortSignal;
  /** Follows the app's state until then. */
  readonly watch: (listener: (state: AppState, previous: AppState) => void) => void;
}

/** State whose code loads later than the app. It is only a recipe: `app.part` builds it and owns the result. */
export interface Part<Value> {
  readonly owner: 'tab' | 'workspace';
  readonly build: (app: App, lifetime: Lifetime) => Value;
}

export function tabPart<Value>(build: Part<Value>['build']): Part<Value> {
  return { owner: 'tab', build };
}

/** Disposed when another workspace is opened, and built afresh for that one. */
export function workspacePart<Value>(build: Part<Value>['build']): Part<Value> {
  return { owner: 'workspace', build };
}

/** The parts that one app has built. */
export function createParts(store: Store): <Value>(part: Part<Value>, app: App) => Value {
  const built = new Map<Part<unknown>, { value: unknown; life: AbortController }>();

  store.subscribe(({ workspace }, previous) => {
    if (workspace.id === previous.workspace.id) return;
    const leaving = [...built].filter(([{ owner }]) => owner === 'workspace');
    for (const [part] of leaving) built.delete(part);
    for (const [, { life }] of leaving) life.abort();
  });

  return <Value>(part: Part<Value>, app: App): Value => {
    if (!built.has(part)) {
      const life = new AbortController();
      const { signal } = life;
      const watch: Lifetime['watch'] = (listener) => signal.addEventListener('abort', store.subscribe(listener));
      built.set(part, { life, value: part.build(app, { signal, watch }) });
    }
    return built.get(part)?.value as Value;
  };
}
