import { Plus, Settings2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { usePlayground, usePlaygroundActions } from '../../store/playground/hooks';
import { currentOf } from '../../store/playground/state';
import { Button, IconButton } from '../../ui/Button';
import { lazy } from '../../ui/lazy';
import { Pane, PaneHeader } from '../../ui/Pane';
import { ChoiceBar } from './ChoiceBar';
import { Composer } from './Composer';
import { HistoryMenu } from './HistoryMenu';
import styles from './Playground.module.css';
import { BrokenTools, HeldSend } from './SendNotices';
import { SettingsDialog } from './SettingsDialog';
import { Welcome } from './Welcome';

// Markdown and the block views are not needed until there is a reply to show.
const Thread = lazy('The conversation', async () => (await import('./Thread')).Thread, {
  placeholder: <div className={styles.fill} />,
});
const SideBySide = lazy('The comparison', async () => (await import('./SideBySide')).SideBySide);

export function Playground(): ReactNode {
  const conversation = usePlayground(currentOf);
  const comparison = usePlayground((state) => state.comparison);
  const { open } = usePlaygroundActions();
  const [showsSettings, setShowsSettings] = useState(false);
  const openSettings = (): void => setShowsSettings(true);

  const actions = (
    <>
      <Button
        variant="quiet"
        small
        icon={Plus}
        aria-label="New conversation"
        disabledBecause={!conversation && 'This conversation is still empty.'}
        onClick={() => open()}
      >
        New
      </Button>
      <HistoryMenu />
      <IconButton icon={Settings2} label="Request settings" onClick={openSettings} />
    </>
  );

  return (
    <Pane label="Playground" className={styles.pane}>
      <PaneHeader title="Playground" actions={actions} />
      <ChoiceBar />
      {conversation ? <Thread key={conversation.id} conversation={conversation} /> : <Welcome />}
      <div className={styles.foot}>
        <BrokenTools />
        <HeldSend onOpenSettings={openSettings} />
        <Composer />
      </div>
      {showsSettings && <SettingsDialog onClose={() => setShowsSettings(false)} />}
      {comparison && <SideBySide comparison={comparison} />}
    </Pane>
  );
}
