import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLive } from '../../store/live/hooks';
import { Button } from '../../ui/Button';

export function RestartButton({ small }: { small?: boolean }): ReactNode {
  const { link, isBusy } = useLive((state) => state);
  return (
    <Button
      small={small}
      icon={RotateCw}
      disabledBecause={isBusy && 'Its tools are being listed.'}
      onClick={() => void link?.restart()}
    >
      {link?.kind === 'http' ? 'Connect again' : 'Restart the server'}
    </Button>
  );
}
