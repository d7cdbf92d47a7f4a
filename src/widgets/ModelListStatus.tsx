import { RotateCw } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useApp, useIsDryRun } from '../store/hooks';
import { askForModels, loadModels, useModelList } from '../store/models';
import type { ModelList } from '../store/state';
import { MenuItem } from '../ui/Menu';

const ASKING = 'Asking the endpoint for its models…';

const LABELS: Record<ModelList['status'], string> = {
  'not-asked': ASKING,
  loading: ASKING,
  listed: 'Ask the endpoint for its models again',
  failed: 'The endpoint listed no models. Ask again',
};

/** Heads the models in a menu, and asks for them. The row outlasts the answer, so the focus keeps its place. */
export function ModelListStatus(): ReactNode {
  const app = useApp();
  const { status } = useModelList();
  const isDryRun = useIsDryRun();
  useEffect(() => void loadModels(app), [app]);

  if (isDryRun) return null;
  return (
    <MenuItem
      icon={RotateCw}
      staysOpen
      disabledBecause={status === 'loading' && 'If it does not answer, the models that Toolwright knows are offered.'}
      onSelect={() => void askForModels(app)}
    >
      {LABELS[status]}
    </MenuItem>
  );
}
