import type { ComponentType, ReactNode } from 'react';
import { useAppState } from '../../store/hooks';
import { lazy } from '../../ui/lazy';

/** A part of the first screen that shows, and loads, only once a server is connected. */
function slot<Props extends object>(name: string, load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const Loaded = lazy(name, load);
  return function Slot(props: Props): ReactNode {
    return useAppState((state) => state.hasServer) && <Loaded {...props} />;
  };
}

export const ServerStatusSlot = slot<object>(
  'The MCP server',
  async () => (await import('./ServerStatus')).ServerStatus,
);
export const ServerNoticesSlot = slot<object>(
  'The MCP server',
  async () => (await import('./ServerNotices')).ServerNotices,
);
export const CallButtonSlot = slot('The Call button', async () => (await import('./CallButton')).CallButton);
