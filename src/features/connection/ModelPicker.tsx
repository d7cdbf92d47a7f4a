import { PencilLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { modelFacts } from '../../core/claude/models';
import { useApp, useAppState } from '../../store/hooks';
import { chooseModel, modelIdsOf, useModelList } from '../../store/models';
import { lazy } from '../../ui/lazy';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu';
import { ModelListStatus } from '../../widgets/ModelListStatus';
import styles from './ModelPicker.module.css';

const ModelIdDialog = lazy('The model dialog', async () => (await import('./ModelIdDialog')).ModelIdDialog);

const MAKER = 'claude-';

export function ModelPicker(): ReactNode {
  const model = useAppState(({ workspace }) => workspace.settings.model);
  const [isTyping, setTyping] = useState(false);
  const label = (
    <span>
      {model.startsWith(MAKER) && <span className={styles.maker}>{MAKER}</span>}
      {model.startsWith(MAKER) ? model.slice(MAKER.length) : model}
    </span>
  );
  return (
    <>
      <Menu label={label} hasChevron aria-label={`Model: ${model}`} align="end" className={styles.picker}>
        <MenuItem icon={PencilLine} onSelect={() => setTyping(true)}>
          Type a model id…
        </MenuItem>
        <MenuSeparator />
        <Models current={model} />
      </Menu>
      {isTyping && <ModelIdDialog current={model} onClose={() => setTyping(false)} />}
    </>
  );
}

function Models({ current }: { current: string }): ReactNode {
  const app = useApp();
  const list = useModelList();
  const ids = modelIdsOf(list);
  const isCurrentUnlisted = list.status !== 'loading' && !ids.includes(current);
  return (
    <>
      <ModelListStatus />
      {(isCurrentUnlisted ? [current, ...ids] : ids).map((id) => (
        <MenuItem key={id} checked={id === current} detail={priceOf(id)} onSelect={() => chooseModel(app, id)}>
          {id}
        </MenuItem>
      ))}
    </>
  );
}

function priceOf(model: string): string | undefined {
  const price = modelFacts(model)?.price;
  const dollars = (amount: number): string => `$${amount < 1 ? amount.toFixed(2) : amount}`;
  return price && `${dollars(price.input)} / ${dollars(price.output)} per MTok`;
}
