import type { ReactNode } from 'react';
import { HOST_IDS, HOSTS, type HostId } from '../../core/claude/hosts';
import { spellingOf } from '../../core/claude/model-ids';
import { useActions, useAppState } from '../../store/hooks';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu';
import styles from './ModelPicker.module.css';

const DETAILS: Partial<Record<HostId, string>> = {
  bedrock: 'Messages, InvokeModel',
  'google-cloud': 'Vertex AI',
  'claude-code': 'and the Agent SDK, for MCP tools',
};

export function HostPicker(): ReactNode {
  const { updateSettings } = useActions();
  const current = useAppState(
    ({ workspace: { settings } }) => settings.host ?? spellingOf(settings.model).host ?? 'api',
  );

  return (
    <Menu
      label={<span>{HOSTS[current].label}</span>}
      hasChevron
      aria-label={`Host: ${HOSTS[current].label}`}
      align="end"
      className={styles.picker}
    >
      {HOST_IDS.map((host) => (
        <MenuItem
          key={host}
          checked={host === current}
          detail={DETAILS[host]}
          onSelect={() => updateSettings({ host })}
        >
          {HOSTS[host].label}
        </MenuItem>
      ))}
      <MenuSeparator />
      <p className={styles.note}>Tools are checked for this host. The playground and evals use your connection.</p>
    </Menu>
  );
}
