import { useSyncExternalStore } from 'react';

/** How the key that starts a shortcut is written on this machine. */
export const MOD_KEY = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

function mediaHook(query: string): () => boolean {
  const media = matchMedia(query);
  const subscribe = (notify: () => void): (() => void) => {
    media.addEventListener('change', notify);
    return () => media.removeEventListener('change', notify);
  };
  return function useMedia() {
    return useSyncExternalStore(subscribe, () => media.matches);
  };
}

export const useIsNarrow = mediaHook('(width < 60rem)');
export const useIsDark = mediaHook('(prefers-color-scheme: dark)');
