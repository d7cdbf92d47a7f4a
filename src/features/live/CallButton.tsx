import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActions, useTool } from '../../store/hooks';
import { useListed } from '../../store/live/hooks';
import { Button } from '../../ui/Button';

export function CallButton({ toolId }: { toolId: string }): ReactNode {
  const listed = useListed(useTool(toolId));
  const { openDialog } = useActions();
  if (!listed) return null;
  return (
    <Button
      variant="quiet"
      small
      icon={Play}
      title="Call the real tool, with no model"
      onClick={() => openDialog({ kind: 'call', toolId })}
    >
      Call…
    </Button>
  );
}
