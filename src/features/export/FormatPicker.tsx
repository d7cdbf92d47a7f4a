import type { ReactNode } from 'react';
import { Select } from '../../ui/controls';
import { useIsNarrow } from '../../ui/environment';
import styles from './FormatPicker.module.css';
import { FORMAT_GROUPS } from './formats';

interface FormatPickerProps {
  value: string;
  onValue: (id: string) => void;
}

export function FormatPicker({ value, onValue }: FormatPickerProps): ReactNode {
  if (useIsNarrow()) {
    return (
      <Select aria-label="Format" className={styles.select} value={value} onValue={onValue} data-autofocus>
        {FORMAT_GROUPS.map(({ title, formats }) => (
          <optgroup key={title} label={title}>
            {formats.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </optgroup>
        ))}
      </Select>
    );
  }

  return (
    <div role="radiogroup" aria-label="Format" className={styles.list}>
      {FORMAT_GROUPS.map(({ title, formats }) => (
        <div key={title}>
          <h3 className={styles.title}>{title}</h3>
          {formats.map(({ id, label }) => (
            <label key={id} className={styles.format}>
              <input
                type="radio"
                className="covering"
                name="export-format"
                checked={id === value}
                data-autofocus={id === value || undefined}
                onChange={() => onValue(id)}
              />
              {label}
            </label>
          ))}
        </div>
      ))}
    </div>
  );
}
