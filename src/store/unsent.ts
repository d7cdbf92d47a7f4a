import type { Store } from './app';
import { useActions, useAppState } from './hooks';
import type { AppState } from './state';

// Text that is typed but not yet sent or applied. It outlives its field, its dialog and a reload, so never a secret.

export interface UnsentActions {
  /** `key` names the field within the open workspace: `improve/<tool id>`. Without text, it is forgotten. */
  setUnsent: (key: string, text: string | undefined, workspaceId?: string) => void;
}

export function unsentActions({ setState }: Store): UnsentActions {
  return {
    setUnsent: (key, text, workspaceId) =>
      setState(({ unsent, workspace }) => {
        const id = workspaceId ?? workspace.id;
        const { [key]: _, ...others } = unsent[id] ?? {};
        return { unsent: { ...unsent, [id]: text === undefined ? others : { ...others, [key]: text } } };
      }),
  };
}

export function unsentIn({ unsent, workspace }: AppState, key: string): string | undefined {
  return unsent[workspace.id]?.[key];
}

/** In place of `useState` for typed text. Set it to `undefined` once it has been used. */
export function useUnsent(key: string, initial = ''): [string, (text: string | undefined) => void] {
  const { setUnsent } = useActions();
  return [useAppState((state) => unsentIn(state, key)) ?? initial, (text) => setUnsent(key, text)];
}
