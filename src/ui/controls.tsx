import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId } from 'react';
import { classes } from './classes';
import styles from './controls.module.css';

interface TextProps {
  /** For names, code and other text where every character counts. */
  mono?: boolean;
  onValue?: (value: string) => void;
}

export function TextInput({ mono, onValue, className, ...rest }: ComponentProps<'input'> & TextProps): ReactNode {
  return (
    <input
      className={classes(styles.control, mono && styles.mono, className)}
      spellCheck={!mono}
      autoComplete="off"
      onChange={(event) => onValue?.(event.target.value)}
      {...rest}
    />
  );
}

export function FilterInput({ label, ...rest }: ComponentProps<typeof TextInput> & { label: string }): ReactNode {
  return <TextInput type="search" aria-label={label} placeholder={label} {...rest} />;
}

/** Grows with its text, from `rows` lines up to a `max-height`. */
export function TextArea({
  mono,
  onValue,
  className,
  rows = 2,
  ...rest
}: ComponentProps<'textarea'> & TextProps): ReactNode {
  return (
    <textarea
      className={classes(styles.control, styles.area, mono && styles.mono, className)}
      style={{ minHeight: `calc(${rows}lh + 12px)` }}
      rows={rows}
      spellCheck={!mono}
      onChange={(event) => onValue?.(event.target.value)}
      {...rest}
    />
  );
}

interface SelectProps extends ComponentProps<'select'>, TextProps {
  /** Each is a value, or a value and its label. They follow any children. */
  options?: readonly (string | readonly [value: string | number, label: string])[];
}

export function Select({ mono, onValue, options, className, children, ...rest }: SelectProps): ReactNode {
  return (
    <select
      className={classes(styles.control, styles.select, mono && styles.mono, className)}
      onChange={(event) => onValue?.(event.target.value)}
      {...rest}
    >
      {children}
      {options?.map((option, index) => {
        const [value, label] = typeof option === 'string' ? [option, option] : option;
        return (
          <option key={index} value={value}>
            {label}
          </option>
        );
      })}
    </select>
  );
}

interface CheckboxProps extends ComponentProps<'input'> {
  onValue?: (checked: boolean) => void;
}

/** Its children are its label. Without any, give it an `aria-label`. */
export function Checkbox({ onValue, children, className, title, ...rest }: CheckboxProps): ReactNode {
  return (
    <label className={classes(styles.checkbox, className)} title={title}>
      <input type="checkbox" onChange={(event) => onValue?.(event.target.checked)} {...rest} />
      {children}
    </label>
  );
}

type Control = ReactElement<{ id?: string }>;

interface FieldProps {
  label: ReactNode;
  help?: ReactNode;
  /** Sits at the end of the label's line, but Tab reaches the control first. */
  action?: ReactNode;
  className?: string;
  /** The control, which is given the id that ties it to the label, and then any note about it. */
  children: Control | [Control, ReactNode];
}

export function Field({ label, help, action, className, children }: FieldProps): ReactNode {
  const id = useId();
  const [control, note] = Array.isArray(children) ? children : [children];
  return (
    <div className={classes(styles.field, className)}>
      <label htmlFor={id} className={styles.label}>
        {label}
      </label>
      {cloneElement(control, { id })}
      {note}
      {action && <div className={styles.action}>{action}</div>}
      {help && <p className={styles.help}>{help}</p>}
    </div>
  );
}
