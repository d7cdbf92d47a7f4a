import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { exchangesIn } from '../../core/formats/log';
import { type Choices, isTaken, NO_CHOICES, planImport, type Resolution } from '../../core/formats/plan';
import { INPUT_LIMITS } from '../../core/input-limits';
import { conversationsIn, MOST_RECORDED } from '../../core/run/recording';
import { formatCount, plural } from '../../core/words';
import { isExample } from '../../core/workspace/example';
import { useApp, useAppState } from '../../store/hooks';
import { nextTask } from '../../store/long-work';
import { Button } from '../../ui/Button';
import { Checkbox } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { Segmented } from '../../ui/Segmented';
import { CandidateDetail } from './CandidateDetail';
import { CandidateList } from './CandidateList';
import { describeOrder, importHere, importIntoNew, startingPoint, statingArrival, withImport } from './finish';
import type { Input } from './inputs';
import { Offers } from './Offers';
import styles from './Preview.module.css';
import { Summary } from './Summary';
import { offersIn } from './stated';

interface PreviewProps {
  inputs: readonly Input[];
  onBack: () => void;
  onDone: () => void;
  onClose: () => void;
}

type Destination = 'here' | 'new';

const DESTINATIONS: readonly { value: Destination; label: string }[] = [
  { value: 'here', label: 'This workspace' },
  { value: 'new', label: 'A new workspace' },
];

export function Preview({ inputs, onBack, onDone, onClose }: PreviewProps): ReactNode {
  const app = useApp();
  const workspace = useAppState((state) => state.workspace);
  const arrivals = useMemo(
    () => inputs.flatMap(({ label, kind, imported }) => (imported ? { label, kind, imported } : [])),
    [inputs],
  );
  const cases = useMemo(() => inputs.flatMap((input) => input.cases ?? []), [inputs]);
  const recorded = useMemo(
    () => conversationsIn(arrivals.flatMap(({ imported }) => exchangesIn(imported, imported.source?.value ?? null))),
    [arrivals],
  );
  const [takesRecorded, setTakesRecorded] = useState(true);
  const fresh = useMemo(() => startingPoint(arrivals), [arrivals]);
  const isWorkspaceFile = arrivals.some(({ imported }) => imported.workspace);

  const [destination, setDestination] = useState<Destination>(() =>
    isWorkspaceFile || isExample(workspace) ? 'new' : 'here',
  );
  const [updates, setUpdates] = useState<ReadonlyMap<number, boolean>>(new Map());
  const [choices, setChoices] = useState<Choices>(NO_CHOICES);
  const [offerTicks, setOfferTicks] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [shownIndex, setShownIndex] = useState<number>();

  const isNew = destination === 'new';
  const target = isNew ? fresh : workspace;
  const { tools, catalogues, project } = target;
  const plan = useMemo(
    () => planImport(arrivals, { tools, catalogues, project }, updates),
    [arrivals, tools, catalogues, project, updates],
  );
  const { candidates } = plan;
  const shown = candidates.find(({ index }) => index === shownIndex) ?? candidates[0];
  const opensFile = isNew && isWorkspaceFile && !inputs.some(({ isLink }) => isLink);

  const stated = opensFile ? undefined : statingArrival(plan)?.imported;
  const offers = stated ? offersIn(stated, target) : [];
  // Even a setting that was never touched is part of a design that has tools.
  const taken = offers.filter(({ label, replaces }) => offerTicks.get(label) ?? (!replaces && tools.length === 0));
  const order = { plan, choices, cases, offers: taken, conversations: takesRecorded ? recorded.conversations : [] };
  const hasCases = cases.length > 0 || isWorkspaceFile;
  const caseCount = useMemo(
    () =>
      hasCases
        ? withImport(target, { plan, choices, cases, offers: [] }).workspace.cases.length - target.cases.length
        : 0,
    [hasCases, target, plan, choices, cases],
  );
  const what = describeOrder(order, caseCount);

  function resolve(indexes: readonly number[], resolution: Resolution): void {
    const changed = indexes.map((index) => [index, resolution] as const);
    setChoices({ ...choices, resolutions: new Map([...choices.resolutions, ...changed]) });
  }

  /** Which tools are new stays the same, but a yes to replacing something was given for another plan. */
  function forgetConsent(): void {
    const unticked = [...choices.ticks].filter(([, isTicked]) => !isTicked);
    setChoices({ ...NO_CHOICES, ticks: new Map(arrivals.length === 1 ? unticked : []) });
    setOfferTicks(new Map([...offerTicks].filter(([, isTicked]) => !isTicked)));
  }

  async function finish(): Promise<void> {
    onClose();
    onDone();
    // Closing a modal restyles the whole page, which is enough for one task.
    await nextTask();
    if (isNew) await importIntoNew(app, fresh, order);
    else importHere(app, order);
  }

  function blocker(): string | false {
    if (!what && !opensFile) {
      return candidates.every(({ status }) => status === 'unchanged')
        ? 'Nothing has changed'
        : 'Every tool is unticked or skipped';
    }
    const added = candidates.filter((candidate) => !candidate.held && isTaken(candidate, choices)).length;
    return (
      tools.length + added > INPUT_LIMITS.tools && `A workspace holds at most ${formatCount(INPUT_LIMITS.tools)} tools`
    );
  }

  const footer = (
    <>
      <Button variant="quiet" icon={ArrowLeft} className={styles.back} onClick={onBack}>
        Back
      </Button>
      <Segmented
        label="Import into"
        value={destination}
        options={DESTINATIONS}
        onValue={(value) => {
          setDestination(value);
          forgetConsent();
        }}
      />
      <Button variant="primary" data-autofocus disabledBecause={blocker()} onClick={() => void finish()}>
        {opensFile ? 'Open workspace' : `Import ${what || '0 tools'}`}
      </Button>
    </>
  );

  return (
    <Dialog title="Import tools" size="large" flush onClose={onClose} footer={footer}>
      <div className={styles.preview}>
        <Summary
          inputs={inputs}
          plan={plan}
          choices={choices}
          onResolve={resolve}
          onUpdate={(index, isUpdate) => {
            setUpdates(new Map(updates).set(index, isUpdate));
            forgetConsent();
          }}
        >
          {recorded.count > 0 && (
            <Checkbox checked={takesRecorded} onValue={setTakesRecorded}>
              {recorded.count > MOST_RECORDED
                ? `Open the latest ${MOST_RECORDED} of its ${formatCount(recorded.count)} conversations in the playground`
                : `Open its ${plural(recorded.count, 'conversation')} in the playground`}
            </Checkbox>
          )}
          <Offers
            offers={offers}
            taken={taken}
            onTake={({ label }, isWanted) => setOfferTicks(new Map(offerTicks).set(label, isWanted))}
          />
        </Summary>
        <CandidateList
          candidates={candidates}
          choices={choices}
          shownIndex={shown?.index}
          onShow={setShownIndex}
          onChoices={setChoices}
        />
        {shown && (
          <CandidateDetail
            key={shown.index}
            candidate={shown}
            choices={choices}
            onChoices={setChoices}
            onResolve={(resolution) => resolve([shown.index], resolution)}
          />
        )}
      </div>
    </Dialog>
  );
}
