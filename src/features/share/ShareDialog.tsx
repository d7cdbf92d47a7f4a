import { type ReactNode, useMemo, useState } from 'react';
import { isOnThisMachine, LINK_LIMITS } from '../../core/share/link';
import { toggled } from '../../core/toggled';
import { formatCount, plural } from '../../core/words';
import { enabledTools, labelOf } from '../../core/workspace/tools';
import { DEFAULT_SETTINGS, type ToolEntry } from '../../core/workspace/workspace';
import { useActions, useAppState } from '../../store/hooks';
import type { DialogProps } from '../../store/state';
import { CopyButton } from '../../ui/CopyButton';
import { Checkbox, TextInput } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { Notice } from '../../ui/notices';
import { VirtualList } from '../../ui/VirtualList';
import styles from './ShareDialog.module.css';
import { useLink } from './use-link';

/** A rule of thumb: each chat and mail program has a limit of its own. */
const TRAVELS_WELL = 8000;
/** A text field freezes the page while it lays out a megabyte. */
const LONGEST_SHOWN = 100_000;
const ROW_HEIGHT = 28;

export function ShareDialog({ toolIds }: DialogProps['share']): ReactNode {
  const { closeDialog } = useActions();
  const { tools, settings, prompt } = useAppState((state) => state.workspace);
  const [ids, setIds] = useState<ReadonlySet<string>>(
    () => new Set(toolIds ?? enabledTools({ tools }).map(({ id }) => id)),
  );
  const [hasSettings, setHasSettings] = useState(true);
  const [hasPrompt, setHasPrompt] = useState(true);
  const shared = useMemo(
    () => ({
      tools: tools.filter(({ id }) => ids.has(id)),
      settings: hasSettings ? settings : DEFAULT_SETTINGS,
      prompt: hasPrompt ? prompt : '',
    }),
    [tools, ids, settings, prompt, hasSettings, hasPrompt],
  );
  const { value: made, failure, isCurrent } = useLink(shared);
  const isEmpty = shared.tools.length === 0;
  const link = (!isEmpty && isCurrent && made?.link) || '';
  const isTooLong = made && !made.link;

  function obstacle(): string | false {
    if (isEmpty) return tools.length > 0 ? 'Tick a tool first' : 'Add or import a tool first';
    if (!isCurrent) return 'The link is being made';
    return !link && (failure ?? 'The link is too long');
  }

  const footer = (
    <>
      <p className={styles.length}>{obstacle() || plural(link.length, 'character')}</p>
      <CopyButton key={link} variant="primary" text={link} disabledBecause={obstacle()}>
        Copy link
      </CopyButton>
    </>
  );

  return (
    <Dialog title="Share as a link" size="medium" footer={footer} onClose={closeDialog}>
      <p>
        The link itself holds what you tick, so nothing is uploaded, and anyone who has it can read it. It never holds
        your key, base URL or headers.
      </p>
      <ToolChoice tools={tools} ids={ids} onIds={setIds} />
      <div className={styles.extras}>
        <Checkbox checked={hasSettings} onValue={setHasSettings}>
          Settings
          <span className={styles.value}>
            {settings.model}
            {settings.system && `, and the system prompt “${settings.system.slice(0, 200)}”`}
          </span>
        </Checkbox>
        {prompt && (
          <Checkbox checked={hasPrompt} onValue={setHasPrompt}>
            Prompt<span className={styles.value}>“{prompt.slice(0, 200)}”</span>
          </Checkbox>
        )}
      </div>
      <TextInput
        mono
        readOnly
        aria-label="The link"
        value={link.length > LONGEST_SHOWN ? '' : link}
        placeholder={link && 'Too long to show here'}
        onFocus={(event) => event.target.select()}
      />
      {isTooLong && (
        <Notice tone="error">
          This is too long for a link: a browser opens at most {formatCount(LINK_LIMITS.characters)} characters. Tick
          fewer tools, or send a file from Export.
        </Notice>
      )}
      {(made?.link?.length ?? 0) > TRAVELS_WELL && (
        <Notice tone="warning">
          This link is too long for many chat and mail programs, which may cut it. Tick fewer tools, or send a file from
          Export.
        </Notice>
      )}
      {made?.isRedacted && (
        <Notice tone="warning">
          Your text holds a key or a detail of your connection. The link has [redacted] there.
        </Notice>
      )}
      {isOnThisMachine(new URL(location.href)) && (
        <Notice>
          This address works only on this machine. Someone else can paste the link into Import in their own Toolwright.
        </Notice>
      )}
    </Dialog>
  );
}

interface ToolChoiceProps {
  tools: readonly ToolEntry[];
  ids: ReadonlySet<string>;
  onIds: (ids: ReadonlySet<string>) => void;
}

function ToolChoice({ tools, ids, onIds }: ToolChoiceProps): ReactNode {
  const count = tools.filter(({ id }) => ids.has(id)).length;
  const [firstTicked] = useState(() => tools.findIndex(({ id }) => ids.has(id)));

  return (
    <div className={styles.tools}>
      <Checkbox
        data-autofocus
        className={styles.all}
        checked={count > 0 && count === tools.length}
        ref={(box) => {
          if (box) box.indeterminate = count > 0 && count < tools.length;
        }}
        onValue={(isTicked) => onIds(new Set(isTicked ? tools.map(({ id }) => id) : []))}
      >
        {formatCount(count)} of {plural(tools.length, 'tool')}
      </Checkbox>
      <VirtualList
        label="Tools to share"
        items={tools}
        rowHeight={ROW_HEIGHT}
        keyOf={({ id }) => id}
        activeIndex={firstTicked}
        className={styles.list}
      >
        {(tool) => (
          <Checkbox
            className={styles.row}
            checked={ids.has(tool.id)}
            onValue={(isTicked) => onIds(toggled(ids, [tool.id], isTicked))}
          >
            <code>{labelOf(tool)}</code>
          </Checkbox>
        )}
      </VirtualList>
    </div>
  );
}
