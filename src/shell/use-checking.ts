import { useEffect } from 'react';
import { useApp } from '../store/hooks';

/** Loads the rules after the first paint: the form is usable without them. */
export function useChecking(): void {
  const app = useApp();
  useEffect(() => {
    import('../store/checking').then(
      ({ CHECKING }) => app.part(CHECKING),
      () =>
        app.actions.notify('The checks could not be loaded.', {
          label: 'Reload the page',
          run: () => location.reload(),
        }),
    );
  }, [app]);
}
