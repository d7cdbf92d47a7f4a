import { type ReactNode, type SubmitEvent, useId, useState } from 'react';
import { newWorkspace } from '../../core/workspace/workspace';
import { useApp } from '../../store/hooks';
import { Button } from '../../ui/Button';
import { Field, TextInput } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';

export const NewWorkspaceDialog = (): ReactNode => <NameDialog isNew />;
export const RenameDialog = (): ReactNode => <NameDialog isNew={false} />;

function NameDialog({ isNew }: { isNew: boolean }): ReactNode {
  const { store, actions, persistence } = useApp();
  const onClose = actions.closeDialog;
  const [typed, setTyped] = useState(isNew ? '' : store.getState().workspace.name);
  const name = typed.trim();
  const formId = useId();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (!name) return;
    if (isNew) persistence.add(newWorkspace(name));
    else actions.update({ name });
    onClose();
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={formId} disabledBecause={!name && 'Type a name first.'}>
        {isNew ? 'Create' : 'Rename'}
      </Button>
    </>
  );
  return (
    <Dialog title={isNew ? 'New workspace' : 'Rename workspace'} onClose={onClose} footer={footer}>
      <form id={formId} onSubmit={submit}>
        <Field label="Workspace name" help={isNew && 'A workspace has its own tools, settings and eval cases.'}>
          <TextInput data-autofocus value={typed} onValue={setTyped} onFocus={({ target }) => target.select()} />
        </Field>
      </form>
    </Dialog>
  );
}
