import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { ErrorBoundary, Failure, type Frame } from './ErrorBoundary';

/** A browser's own message names only the file. */
const NOT_FETCHED = 'Check the network, or that toolwright serve is still running. After an upgrade, reload.';

interface LazyOptions {
  /** Holds the place while the code loads. */
  placeholder?: ReactNode;
  frame?: Frame;
}

/**
 * A component whose code loads on first use, inside its own error boundary. Unlike `React.lazy`, it can try again
 * after a failed load, and it appears as soon as it arrives instead of after Suspense's 300 ms throttle.
 */
export function lazy<Props extends object>(
  name: string,
  load: () => Promise<ComponentType<Props>>,
  { placeholder, frame = (content) => content }: LazyOptions = {},
): ComponentType<Props> {
  let arrived: ComponentType<Props> | undefined;

  return function Lazy(props: Props): ReactNode {
    const [state, setState] = useState<{ Loaded?: ComponentType<Props>; error?: unknown }>({ Loaded: arrived });
    const { Loaded, error } = state;

    useEffect(() => {
      if (Loaded || error) return;
      load().then(
        (component) => {
          arrived = component;
          setState({ Loaded: component });
        },
        (cause: unknown) => setState({ error: new Error(NOT_FETCHED, { cause }) }),
      );
    }, [Loaded, error]);

    if (error) {
      return frame(<Failure title={`${name} could not be loaded`} error={error} onRetry={() => setState({})} />);
    }
    if (!Loaded) return placeholder;
    return (
      <ErrorBoundary name={name} frame={frame}>
        <Loaded {...props} />
      </ErrorBoundary>
    );
  };
}
