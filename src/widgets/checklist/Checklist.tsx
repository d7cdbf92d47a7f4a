import { Check, Circle, Languages } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { ASPECTS, type Aspect, checklistOf } from '../../core/wording/checklist';
import { definitionOf } from '../../core/workspace/tools';
import { useTool } from '../../store/hooks';
import { Badge } from '../../ui/Badge';
import styles from './Checklist.module.css';

/** `short` takes the label's place in a narrow form, so that the chips always fit on one line. */
export const CHIPS: Readonly<Record<Aspect, { label: string; short: string; advice: string }>> = {
  purpose: {
    label: 'What it does',
    short: 'What',
    advice: 'Open with what the tool does: “Looks up where one parcel is now.”',
  },
  when: {
    label: 'When to use',
    short: 'When',
    advice: 'Name the requests it is for: “Use it when the customer asks about a delivery.”',
  },
  'when-not': {
    label: 'When not',
    short: 'When not',
    advice: 'Name a near miss and where it belongs: “For prices, use quote_shipping instead.”',
  },
  returns: {
    label: 'Returns',
    short: 'Returns',
    advice: 'Say what comes back: “Returns the last scan and the expected day.”',
  },
  limits: {
    label: 'Errors, limits',
    short: 'Limits',
    advice: 'Say how it fails and where it stops: “Fails for parcels older than 90 days.”',
  },
};

export function Checklist({ toolId }: { toolId: string }): ReactNode {
  const tool = useTool(toolId);
  const [opened, setOpened] = useState<Aspect>();
  const detailId = useId();
  const definition = tool && definitionOf(tool);
  if (!definition) return null;

  const { isEnglish, evidence } = checklistOf(definition);
  if (!isEnglish) {
    return (
      <p className={styles.language}>
        <Languages aria-hidden />
        The checklist and wording hints cover English only.
      </p>
    );
  }

  return (
    <div role="group" aria-label="Description checklist" className={styles.checklist}>
      <div className={styles.chips}>
        {ASPECTS.map((aspect) => {
          const { label, short, advice } = CHIPS[aspect];
          const sentence = evidence[aspect];
          return (
            <button
              key={aspect}
              type="button"
              aria-label={`${label}: ${sentence ? 'covered' : 'missing'}`}
              aria-expanded={opened === aspect}
              aria-controls={detailId}
              title={sentence ?? advice}
              onClick={() => setOpened(opened === aspect ? undefined : aspect)}
            >
              <Badge tone={sentence ? 'ok' : 'neutral'} icon={sentence ? Check : Circle}>
                <span className={styles.long}>{label}</span>
                <span className={styles.short}>{short}</span>
              </Badge>
            </button>
          );
        })}
      </div>
      <p id={detailId} className={styles.detail} hidden={!opened}>
        {opened && (evidence[opened] ? <q>{evidence[opened]}</q> : CHIPS[opened].advice)}
      </p>
    </div>
  );
}
