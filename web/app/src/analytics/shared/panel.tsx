import type { ReactNode } from 'react';
import classes from './panel.module.css';

interface Props {
  title: string;
  /** Controls beside the title. */
  actions?: ReactNode;
  /** Dims figures that are about to be replaced. */
  busy?: boolean;
  className?: string;
  children: ReactNode;
}

/** A report's card. */
export function Panel({ title, actions, busy, className = '', children }: Props): ReactNode {
  return (
    <section aria-label={title} aria-busy={busy} className={`${classes.panel} ${className}`}>
      <header>
        <h2>{title}</h2>
        {actions}
      </header>
      {children}
    </section>
  );
}

interface SwitchProps<Value> {
  label: string;
  options: { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
}

/** A quiet choice between a panel's views. */
export function ViewSwitch<Value extends string>({ label, options, value, onChange }: SwitchProps<Value>): ReactNode {
  return (
    <div role="group" aria-label={label} className={classes.views}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}
