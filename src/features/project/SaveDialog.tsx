import { type ReactNode, useMemo, useState } from 'react';
import { conflictsOf } from '../../core/sync/edits';
import type { SavePlan } from '../../core/sync/snapshot';
import { listOf, messageOf, plural } from '../../core/words';
import { documentOf, labelOf } from '../../core/workspace/tools';
import { useApp, useAppState } from '../../store/hooks';
import { isFromFolder } from '../../store/project/open-folder';
import { save } from '../../store/project/saving';
import { Button, LinkButton } from '../../ui/Button';
import { CopyButton } from '../../ui/CopyButton';
import { Checkbox } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { download } from '../../ui/download';
import { Notice, Spinner } from '../../ui/notices';
import { Conflicts } from './Conflicts';
import { Left } from './Left';
import { Diffs, Edits } from './PlanParts';
import styles from './project.module.css';
import { usePlan } from './use-plan';

const PATCH_FILE = 'toolwright.patch';

export function SaveDialog(): ReactNode {
  const app = useApp();
  const { closeDialog, notify } = app.actions;
  const workspace = useAppState((state) => state.workspace);
  const conflicts = useMemo(() => conflictsOf(workspace), [workspace]);
  const [changeShared, setChangeShared] = useState(false);
  const [attempt, setAttempt] = useState(0);
  const [saving, setSaving] = useState<SavePlan>();
  const [refusal, setRefusal] = useState<string>();
  const planned = usePlan(changeShared, attempt);
  const plan = saving ?? planned.value;
  const isPatch = workspace.project !== undefined && isFromFolder(workspace.project);
  const broken = workspace.tools.filter((tool) => documentOf(tool).fault).map(labelOf);
  const shared = plan?.left.filter(({ sharedWith }) => sharedWith) ?? [];
  const byHand = plan?.left.filter(({ sharedWith }) => !sharedWith) ?? [];
  const files = plan?.files ?? [];

  async function write(chosen: SavePlan): Promise<void> {
    setSaving(chosen);
    setRefusal(undefined);
    const { written, failure } = await save(app, chosen).catch((error: unknown) => ({
      written: undefined,
      failure: messageOf(error),
    }));
    if (failure || !written) {
      const done = written && (written.length > 0 ? `Saved only ${listOf(written)}.` : 'Nothing was saved.');
      const message = [done, failure, 'Your edits are kept.'].filter(Boolean).join(' ');
      if (!isOpen()) notify(message);
      setRefusal(message);
      setSaving(undefined);
      return setAttempt(attempt + 1);
    }
    if (isOpen()) closeDialog();
    const rest = chosen.left.length > 0 ? ` ${plural(chosen.left.length, 'edit')} could not be written.` : '';
    notify(`Saved ${written.length === 1 ? written[0] : plural(written.length, 'file')}.${rest}`);
  }
  const isOpen = (): boolean => app.store.getState().dialog?.kind === 'save-to-files';

  function downloadPatch({ patch }: SavePlan): void {
    download(PATCH_FILE, patch);
    closeDialog();
    notify(`In ${workspace.project?.name}, run git apply with the path of ${PATCH_FILE}. Then read the folder again.`);
  }

  const blocker =
    (saving && 'Saving') ||
    (conflicts.length > 0 && 'Choose for each conflict first') ||
    (!planned.isCurrent && 'Still working out the diff') ||
    (files.length === 0 && 'There is nothing that can be written');
  const footer = (
    <>
      <div className={styles.footnote}>
        {(saving || !planned.isCurrent) && <Spinner>{saving ? 'Saving…' : 'Working out the diff…'}</Spinner>}
        {conflicts.length > 0 && 'Choose which stays, then save.'}
        {!blocker && !isPatch && 'Only this diff is written.'}
        {!blocker && byHand.length > 0 && ` ${plural(byHand.length, 'edit')} cannot be written.`}
      </div>
      <Button onClick={closeDialog}>Cancel</Button>
      {isPatch && (
        <CopyButton text={plan?.patch ?? ''} disabledBecause={blocker}>
          Copy the patch
        </CopyButton>
      )}
      <Button
        variant="primary"
        disabledBecause={blocker}
        onClick={() => plan && (isPatch ? downloadPatch(plan) : void write(plan))}
      >
        {isPatch ? 'Download the patch' : `Save${files.length > 0 ? ` ${plural(files.length, 'file')}` : ''}`}
      </Button>
    </>
  );

  return (
    <Dialog title={isPatch ? 'Save as a patch' : 'Save to files'} size="large" onClose={closeDialog} footer={footer}>
      {refusal && <Notice tone="error">{refusal}</Notice>}
      {planned.failure && !refusal && (
        <Notice tone="error">
          {planned.failure} <LinkButton onClick={() => setAttempt(attempt + 1)}>Try again</LinkButton>
        </Notice>
      )}
      {broken.length > 0 && <Notice tone="warning">The JSON of {listOf(broken)} is broken, so it is left out.</Notice>}
      {conflicts.length > 0 ? (
        <section className={styles.section}>
          <h3>Changed both here and in the project</h3>
          <Conflicts conflicts={conflicts} />
        </section>
      ) : (
        plan && (
          <>
            {(shared.length > 0 || changeShared) && (
              <Left title="Shared strings" changes={shared}>
                <Checkbox checked={changeShared} onValue={setChangeShared}>
                  Write them anyway, and so change the other tools too
                </Checkbox>
              </Left>
            )}
            <Diffs files={files} />
            {byHand.length > 0 && <Left title="Cannot be written for you" changes={byHand} />}
            {files.length + plan.left.length === 0 && <p>The files say all that can be written.</p>}
            <Edits />
          </>
        )
      )}
    </Dialog>
  );
}
