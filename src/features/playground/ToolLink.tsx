import type { ReactNode } from 'react';
import type { Path } from '../../core/document/json';
import { labelOf } from '../../core/workspace/tools';
import { useActions, useTool } from '../../store/hooks';
import { usePlaygroundActions } from '../../store/playground/hooks';
import { LinkButton } from '../../ui/Button';

/** Goes to a place in a tool, if the workspace still has that tool. */
export function ToolLink({ toolId, path }: { toolId: string; path: Path }): ReactNode {
  const tool = useTool(toolId);
  const { reveal } = useActions();
  const { showComparison } = usePlaygroundActions();
  if (!tool) return null;

  function go(): void {
    showComparison(undefined);
    reveal(toolId, path);
  }

  const steps = path.length > 1 ? path.filter((key) => key !== 'input_schema' && key !== 'properties') : path;
  return <LinkButton onClick={go}>{[labelOf(tool), ...steps].join(' › ')}</LinkButton>;
}
