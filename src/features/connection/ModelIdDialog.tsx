import { type ReactNode, useState } from 'react';
import { useApp } from '../../store/hooks';
import { chooseModel } from '../../store/models';
import { Button } from '../../ui/Button';
import { Field, TextInput } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';

export function ModelIdDialog({ current, onClose }: { current: string; onClose: () => void }): ReactNode {
  const app = useApp();
  const [typed, setTyped] = useState(current);
  const model = typed.trim();

  function choose(): void {
    if (!model) return;
    chooseModel(app, model);
    onClose();
  }

  const footer = (
    <Button variant="primary" disabledBecause={!model && 'Type an id first.'} onClick={choose}>
      Use this model
    </Button>
  );
  return (
    <Dialog title="Type a model id" onClose={onClose} footer={footer}>
      <form action={choose}>
        <Field
          label="Model id"
          help="Any id is sent as typed. One that Toolwright does not know has no price, and no checks that depend on the model."
        >
          <TextInput mono data-autofocus value={typed} onValue={setTyped} onFocus={(event) => event.target.select()} />
        </Field>
      </form>
    </Dialog>
  );
}
