import { type ReactNode, useState } from 'react';
import { type Suggestion, type SuggestionKind, type Suggestions, suggestCases } from '../../core/assist/suggest';
import { describeExpected } from '../../core/evals/describe';
import { plural } from '../../core/words';
import { useCaseActions, useOfferedNames, useOfferedTools } from '../../store/evals/cases';
import { useAppState } from '../../store/hooks';
import { Badge } from '../../ui/Badge';
import { Button } from '../../ui/Button';
import { Checkbox, Field, Select } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { Notice } from '../../ui/notices';
import styles from './assist.module.css';
import { AskButton, ConnectionNeeded, HelpStatus } from './parts';
import { useHelp } from './use-help';

const KIND_LABELS: Record<SuggestionKind, string> = {
  direct: 'Direct',
  'near-miss': 'Near miss',
  'no-call': 'No call',
};

export function SuggestDialog(): ReactNode {
  const { addCases } = useCaseActions();
  const tools = useOfferedTools();
  const cases = useAppState(({ workspace }) => workspace.cases);
  const names = useOfferedNames();
  const [only, setOnly] = useState('');
  const help = useHelp<Suggestions & { declined?: readonly Suggestion[] }>('suggest');
  const { usable = [], dropped = [], declined = [] } = help.answer ?? {};
  const chosen = usable.filter((suggestion) => !declined.includes(suggestion)).map(({ draft }) => draft);

  function choose(suggestion: Suggestion, isChosen: boolean): void {
    const next = isChosen ? declined.filter((other) => other !== suggestion) : [...declined, suggestion];
    if (help.answer) help.revise({ ...help.answer, declined: next });
  }

  function add(): void {
    addCases(chosen, `Added ${plural(chosen.length, 'model-written case')}.`);
    help.finish();
  }

  const footer = (
    <>
      <AskButton
        help={help}
        disabledBecause={names.length === 0 && 'Switch a tool on first.'}
        onAsk={() => help.ask((assistant) => suggestCases(tools, cases, only || undefined, assistant))}
      >
        Suggest
      </AskButton>
      {help.answer && (
        <Button variant="primary" disabledBecause={chosen.length === 0 && 'Tick a case first.'} onClick={add}>
          Add {plural(chosen.length, 'case')}
        </Button>
      )}
    </>
  );

  return (
    <Dialog title="Suggest cases with Claude" size="medium" onClose={help.close} footer={footer}>
      <ConnectionNeeded />
      <Field
        label="Cases for"
        help="Claude writes direct requests, near misses between tools that look alike, and prompts that need no call."
      >
        <Select data-autofocus value={only} onValue={setOnly} options={names}>
          <option value="">Several tools, first those with no case</option>
        </Select>
      </Field>
      <HelpStatus help={help} />
      {help.answer && (
        <fieldset>
          <legend className={styles.legend}>Model-written: keep those whose expected call is right</legend>
          {usable.map((suggestion) => (
            <Checkbox
              key={suggestion.draft.prompt}
              className={styles.suggestion}
              checked={!declined.includes(suggestion)}
              onValue={(isChosen) => choose(suggestion, isChosen)}
            >
              <span>
                {suggestion.draft.prompt}
                <code>{describeExpected(suggestion.draft)}</code>
              </span>
              <Badge>{KIND_LABELS[suggestion.kind]}</Badge>
            </Checkbox>
          ))}
        </fieldset>
      )}
      {dropped.length > 0 && (
        <Notice tone="warning">
          {plural(dropped.length, 'suggestion was', 'suggestions were')} dropped:
          {dropped.map((reason, index) => (
            <p key={index}>{reason}</p>
          ))}
        </Notice>
      )}
    </Dialog>
  );
}
