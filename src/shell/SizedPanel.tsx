import { type ReactNode, useState } from 'react';
import { Group, type GroupProps, Panel, type PanelProps } from 'react-resizable-panels';
import { useActions, useApp } from '../store/hooks';
import styles from './layout.module.css';

/** Notes the sizes that the user gives its panels, but not those that a small window forces on them. */
export function SizedGroup(props: GroupProps): ReactNode {
  const { keepPanelSizes } = useActions();
  const extent = props.orientation === 'vertical' ? 'offsetHeight' : 'offsetWidth';

  function measure(ids: readonly string[]): void {
    const panels = ids.flatMap((id) => document.getElementById(id) ?? []).filter((panel) => panel[extent] > 0);
    keepPanelSizes(Object.fromEntries(panels.map((panel) => [panel.id, panel[extent]])));
  }

  return (
    <Group
      {...props}
      onLayoutChanged={(layout, { isUserInteraction }) => {
        if (isUserInteraction) requestAnimationFrame(() => measure(Object.keys(layout)));
      }}
    />
  );
}

/** A side panel. It keeps its size when the window changes, and has it again after being hidden or a reload. */
export function SizedPanel({ id, defaultSize, ...rest }: PanelProps & { id: string }): ReactNode {
  const [size] = useState(useApp().store.getState().panelSizes[id] ?? defaultSize);
  return (
    <Panel id={id} defaultSize={size} groupResizeBehavior="preserve-pixel-size" className={styles.fill} {...rest} />
  );
}
