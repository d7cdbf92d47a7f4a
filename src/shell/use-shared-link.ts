import { useEffect } from 'react';
import { useApp } from '../store/hooks';

/** Shows the import preview for a link in the address. In a tab that is open, a link changes only the fragment. */
export function useSharedLink(): void {
  const { actions } = useApp();
  useEffect(() => {
    function take(): void {
      if (!location.hash.startsWith('#share=')) return;
      const link = new URL(location.href);
      // Otherwise a reload would ask again, and opening the same link twice would do nothing.
      history.replaceState(history.state, '', location.pathname + location.search);
      actions.openDialog({ kind: 'import', link });
    }
    take();
    addEventListener('hashchange', take);
    return () => removeEventListener('hashchange', take);
  }, [actions]);
}
