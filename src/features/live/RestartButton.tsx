import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIsCutOff, useLive } from '../../store/live/hooks';
import { Button } from '../../ui/Button';

export function RestartButton({ small }: { small?: boolean }): ReactNode {
  const { link, isBusy } = useLive((state) => state);
  const isCutOff = useIsCutOff();
  return (
    <Button
      small={small}
      icon={RotateCw}
      disabledBecause={(isCutOff && 'Start toolwright serve again first.') || (isBusy && 'Its tools are being listed.')}
      onClick={() => void link?.restart()}
    >
      {link?.kind === 'http' ? 'Connect again' : 'Restart the server'}
    </Button>
  );
}
