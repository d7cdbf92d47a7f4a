import type { ReactNode } from 'react';
import { costOfUsage, formatCost } from '../../core/budget/cost';
import { answeringModel } from '../../core/run/reply';
import type { TurnResult } from '../../core/run/turn';
import { usageOf } from '../../core/run/usage';
import { sum } from '../../core/sum';
import { formatCount, plural } from '../../core/words';
import { classes } from '../../ui/classes';
import styles from './Thread.module.css';

interface FiguresProps {
  result: TurnResult;
  /** The model that was asked for. */
  model: string;
  /** The tries that this one replaced, which were paid for too. */
  replaced?: readonly TurnResult[];
}

/** What a request took. */
export function Figures({ result, model, replaced = [] }: FiguresProps): ReactNode {
  const costOf = ({ reply }: TurnResult): number | undefined =>
    costOfUsage(usageOf(reply), answeringModel(reply, model));
  const usage = usageOf(result.reply);
  const cost = costOf(result);
  const total = sum([...replaced, result].map((tried) => costOf(tried) ?? 0));
  const own = [
    `${formatCount(usage.input_tokens)} in / ${formatCount(usage.output_tokens)} out`,
    `cache ${formatCount(usage.cache_read_input_tokens)} read / ${formatCount(usage.cache_creation_input_tokens)} written`,
    cost === undefined ? 'no known price' : `about ${formatCost(cost)}`,
  ];
  const figures = [
    ...(result.reply.envelope.usage === undefined ? [] : own),
    total > (cost ?? 0) && `about ${formatCost(total)} with ${plural(replaced.length, 'earlier try', 'earlier tries')}`,
    result.firstTokenMs !== undefined && `first token ${(result.firstTokenMs / 1000).toFixed(2)} s`,
  ].filter((figure) => figure !== false);

  return (
    figures.length > 0 && (
      <p className={classes(styles.footer, styles.figures)}>
        {figures.map((figure) => (
          <span key={figure}>{figure} </span>
        ))}
      </p>
    )
  );
}
