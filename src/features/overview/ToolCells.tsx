import { Check, Minus, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Budget } from '../../core/budget/budget';
import { addsUnknownText, estimateContent } from '../../core/budget/estimate';
import type { ResultSize } from '../../core/budget/result-size';
import type { Coverage } from '../../core/evals/by-tool';
import { formatRate } from '../../core/evals/statistics';
import { countBySeverity, type Problem, SEVERITIES } from '../../core/lint/report';
import { ASPECT_PROMPTS, ASPECTS, type Checklist } from '../../core/wording/checklist';
import { formatCount, listOf, plural } from '../../core/words';
import { useActions } from '../../store/hooks';
import { Badge } from '../../ui/Badge';
import { ClippedName } from '../../ui/ClippedName';
import { Checkbox } from '../../ui/controls';
import { TONE_ICONS } from '../../ui/notices';
import { CHIPS } from '../../widgets/checklist/Checklist';
import type { Row } from './rows';
import styles from './ToolTable.module.css';

interface ToolCellsProps {
  row: Row;
  budget: Budget;
  /** The tokens of the longest bar. */
  widest: number;
  isChosen: boolean;
  keepsEnd: boolean;
  onChoose: (isChosen: boolean) => void;
  onDescribe: () => void;
}

export function ToolCells({
  row,
  budget,
  widest,
  isChosen,
  keepsEnd,
  onChoose,
  onDescribe,
}: ToolCellsProps): ReactNode {
  const { editBeside } = useActions();
  const { id, name, position, definition, tokens, isDeferred, problems, checklist, result, coverage } = row;
  return (
    <>
      <span role="cell">
        <Checkbox aria-label={`Choose ${name}`} checked={isChosen} onValue={onChoose} />
      </span>
      <span role="cell" data-column="position" className={styles.muted}>
        {position + 1}
      </span>
      <span role="rowheader" data-column="name">
        <button type="button" className={styles.name} title={`Edit ${name}`} onClick={() => editBeside(id)}>
          <ClippedName name={name} keepsEnd={keepsEnd} />
        </button>
        {isDeferred && (
          <Badge title="Paid only when a search finds it">{checklist && `${formatCount(tokens)} `}deferred</Badge>
        )}
        {Boolean(definition.cache_control) && <Badge tone="accent">breakpoint</Badge>}
      </span>
      <span role="cell">{problems && <Problems problems={problems} />}</span>
      <span role="cell">{checklist && <Aspects name={name} checklist={checklist} onClick={onDescribe} />}</span>
      <Tokens row={row} budget={budget} widest={widest} />
      <span role="cell" data-column="result">
        {result ? <Result {...result} /> : NOTHING}
      </span>
      <span role="cell" data-column="cases">
        {coverage ? formatCount(coverage.cases) : NOTHING}
      </span>
      <span role="cell" data-column="passRate">
        {coverage ? <PassRate {...coverage} /> : NOTHING}
      </span>
    </>
  );
}

const NOTHING = <span className={styles.muted}>–</span>;
const MESSAGES_SHOWN = 5;

function Problems({ problems }: { problems: readonly Problem[] }): ReactNode {
  if (problems.length === 0) return NOTHING;
  const counts = countBySeverity(problems);
  return SEVERITIES.filter((severity) => counts[severity] > 0).map((severity) => {
    const said = problems.filter((problem) => problem.severity === severity).slice(0, MESSAGES_SHOWN);
    return (
      <Badge
        key={severity}
        tone={severity}
        icon={TONE_ICONS[severity]}
        title={said.map(({ message }) => message).join('\n')}
      >
        {counts[severity]}
        <span className="visually-hidden"> {counts[severity] === 1 ? severity : `${severity}s`}</span>
      </Badge>
    );
  });
}

function Aspects({ name, checklist, onClick }: { name: string; checklist: Checklist; onClick: () => void }): ReactNode {
  const { isEnglish, evidence } = checklist;
  const said = listOf(ASPECTS.filter((aspect) => evidence[aspect]).map((aspect) => ASPECT_PROMPTS[aspect]));
  const verdict = isEnglish ? `It says ${said || 'none of the five things'}.` : 'Not English.';
  return (
    <button type="button" className={styles.aspects} aria-label={`Describe ${name}. ${verdict}`} onClick={onClick}>
      {isEnglish
        ? ASPECTS.map((aspect) => (
            <span
              key={aspect}
              data-tone={evidence[aspect] ? 'ok' : 'neutral'}
              title={`${CHIPS[aspect].label}: ${evidence[aspect] ?? 'missing'}`}
            >
              {evidence[aspect] ? <Check aria-hidden /> : <Minus aria-hidden />}
            </span>
          ))
        : 'Not English'}
    </button>
  );
}

function Tokens({ row, budget, widest }: Pick<ToolCellsProps, 'row' | 'budget' | 'widest'>): ReactNode {
  const { definition, tokens, isDeferred, checklist } = row;
  const isMore = addsUnknownText(definition);
  const described = checklist ? Math.min(tokens, estimateContent(definition.description, budget.model)) : 0;
  const share = isDeferred ? 'Deferred.' : `${Math.round((tokens / budget.total) * 100) || 'Under 1'}% of a request.`;
  const parts = `About ${formatCount(described)} in the description, and ${formatCount(tokens - described)} in the rest.`;
  return (
    <span
      role="cell"
      data-column="tokens"
      title={isMore ? 'The API adds text of its own, of unknown length.' : `${share} ${parts}`}
    >
      <span className={styles.bar} data-deferred={isDeferred}>
        <span style={{ width: `${(described / widest) * 100}%` }} />
        {!isMore && <span style={{ width: `${((tokens - described) / widest) * 100}%` }} />}
      </span>
      <span className={styles.tokens}>{isDeferred ? 0 : `${formatCount(tokens)}${isMore ? '+' : ''}`}</span>
    </span>
  );
}

function Result({ tokens, hasMedia, advice }: ResultSize): ReactNode {
  const figure = `${formatCount(tokens)}${hasMedia ? '+' : ''}`;
  if (!advice) return <span title={hasMedia ? 'Images and documents come on top.' : undefined}>{figure}</span>;
  return (
    <Badge tone="warning" icon={TriangleAlert} title={advice}>
      {figure}
      <span className="visually-hidden">, large</span>
    </Badge>
  );
}

function PassRate({ passRate, graded, isOutdated }: Coverage): ReactNode {
  if (passRate === undefined) return NOTHING;
  return (
    <span
      className={isOutdated ? styles.muted : undefined}
      title={`From ${plural(graded, 'case')}${isOutdated ? ', before the tool was last edited' : ''}.`}
    >
      {isOutdated && 'was '}
      {formatRate(passRate)}
    </span>
  );
}
