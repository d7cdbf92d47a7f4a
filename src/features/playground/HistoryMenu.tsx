import { History, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { HISTORY_LIMIT } from '../../store/playground/history';
import { usePlayground, usePlaygroundActions } from '../../store/playground/hooks';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu';
import { responderOf, timeOf } from './labels';

export function HistoryMenu(): ReactNode {
  return (
    <Menu
      variant="quiet"
      small
      icon={History}
      aria-label="History"
      title={`History: the last ${HISTORY_LIMIT} conversations`}
      align="end"
    >
      <Conversations />
    </Menu>
  );
}

function Conversations(): ReactNode {
  const conversations = usePlayground((state) => state.conversations);
  const currentId = usePlayground((state) => state.currentId);
  const { open, forget } = usePlaygroundActions();
  const isEmpty = conversations.length === 0;
  return (
    <>
      {conversations.map((conversation) => (
        <MenuItem
          key={conversation.id}
          checked={conversation.id === currentId}
          detail={`${responderOf(conversation)} · ${timeOf(conversation)}`}
          onSelect={() => open(conversation.id)}
        >
          {conversation.turns[0]?.prompt?.slice(0, 200) ?? 'No prompt'}
        </MenuItem>
      ))}
      {!isEmpty && <MenuSeparator />}
      <MenuItem
        icon={isEmpty ? undefined : Trash2}
        disabledBecause={isEmpty && 'Send a prompt, and it is kept here.'}
        onSelect={() => forget(conversations.map(({ id }) => id))}
      >
        {isEmpty ? 'No conversations yet' : 'Clear the history'}
      </MenuItem>
    </>
  );
}
