import type { ReactNode } from 'react';
import { useAppState, useTool } from '../../store/hooks';
import { lazy } from '../../ui/lazy';
import { WaysInBar } from './WaysIn';

// All of this feature that the first screen loads. The rest waits until a workspace has a use for it.

const ProjectBar = lazy('The project bar', async () => (await import('./ProjectBar')).ProjectBar);
const ToolPlace = lazy('The tool’s place', async () => (await import('./ToolPlace')).ToolPlace);
export const SourcePane = lazy('The source', async () => (await import('./SourcePane')).SourcePane);

export function ProjectSlot(): ReactNode {
  const link = useAppState(({ workspace }) => workspace.project);
  return link ? <ProjectBar link={link} /> : <WaysInBar />;
}

export function ToolPlaceSlot({ toolId, isSourceShown }: { toolId: string; isSourceShown?: boolean }): ReactNode {
  const tool = useTool(toolId);
  return (
    (tool?.origin?.place ?? tool?.origin?.contest) &&
    tool && <ToolPlace key={toolId} tool={tool} isSourceShown={isSourceShown} />
  );
}
