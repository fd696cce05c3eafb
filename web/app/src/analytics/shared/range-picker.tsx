import { IconCalendar, IconChevronDown } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { type Days, daysOf } from './days.js';
import { DEFAULT_PERIOD, isDay, type Period, PERIODS, useRange } from './range.js';
import classes from './range-picker.module.css';

const CUSTOM = 'custom';

/** Sets the range in the URL. Native controls suit phones and keyboards, and cost the first screen no script. */
export function RangePicker({ timezone }: { timezone: string }): ReactNode {
  const [range, setRange] = useRange();
  const days = daysOf(range, timezone);
  return (
    <div className={classes.picker}>
      <div className={classes.period}>
        <IconCalendar size={16} aria-hidden />
        <select
          aria-label="Date range"
          value={range.from ? CUSTOM : (range.period ?? DEFAULT_PERIOD)}
          onChange={({ target: { value } }) => setRange(value === CUSTOM ? days : { period: value as Period })}
        >
          {Object.entries({ ...PERIODS, [CUSTOM]: 'Custom range' }).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <IconChevronDown size={16} aria-hidden />
      </div>
      {range.from && <DayFields days={days} onChange={setRange} />}
    </div>
  );
}

function DayFields({ days, onChange }: { days: Days; onChange: (days: Days) => void }): ReactNode {
  // While a day is being typed it may be incomplete, or on the wrong side of the other.
  const [draft, setDraft] = useState<Days>();
  const shown = draft ?? days;
  const isRange = ({ from, to }: Days): boolean => isDay(from) && isDay(to) && from <= to;
  const field = (end: keyof Days, label: string): ReactNode => (
    <input
      type="date"
      aria-label={label}
      aria-invalid={!isRange(shown)}
      value={shown[end]}
      onChange={({ target }) => {
        const next = { ...shown, [end]: target.value };
        setDraft(next);
        if (isRange(next)) onChange(next);
      }}
      onBlur={() => isRange(shown) && setDraft(undefined)}
    />
  );
  return (
    <div className={classes.days}>
      {field('from', 'First day')}
      <span aria-hidden>–</span>
      {field('to', 'Last day')}
      {shown.to && shown.from > shown.to && <small role="alert">The last day is before the first.</small>}
    </div>
  );
}
