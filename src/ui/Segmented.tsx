import { type ReactNode, useId } from 'react';
import { classes } from './classes';
import styles from './Segmented.module.css';

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: ReactNode; title?: string }[];
  onValue: (value: Value) => void;
  className?: string;
}

/** Radio buttons underneath, so the arrow keys work. */
export function Segmented<Value extends string>({
  label,
  value,
  options,
  onValue,
  className,
}: SegmentedProps<Value>): ReactNode {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={classes(styles.group, className)}>
      {options.map((option) => (
        <label key={option.value} className={styles.option} title={option.title}>
          <input
            type="radio"
            className="covering"
            name={name}
            checked={option.value === value}
            onChange={() => onValue(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
