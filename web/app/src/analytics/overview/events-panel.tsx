import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { PROP } from '../shared/dimensions.js';
import { useRange } from '../shared/range.js';
import { ViewPanel } from './breakdown-panel.js';
import { EVENTS, type View } from './breakdowns.js';
import { useFilters } from './filters.js';
import { useOverview } from './overview-context.js';
import classes from './overview.module.css';

/** Custom events by name, or by a property. Filtering by an event opens its first property. */
export function EventsPanel(): ReactNode {
  const { source } = useOverview();
  const [range] = useRange();
  const [filters] = useFilters();
  const { data: events = [] } = useQuery({
    queryKey: ['events', source.id, range],
    queryFn: () => source.events(range),
  });
  const eventName = filters.find(({ field, op }) => field === 'event' && op === 'equals')?.value;
  const keys = events
    .filter(({ name }) => eventName === undefined || name === eventName)
    .flatMap(({ properties }) => properties.map(({ key }) => key));
  const dimensions = [...new Set(keys)].map((key) => PROP + key);

  const [choice, setChoice] = useState<{ under: typeof eventName; dimension: string }>();
  const opened = eventName && filters.every(({ field }) => field === 'event' || field.startsWith(PROP));
  const wanted = choice && choice.under === eventName ? choice.dimension : opened && dimensions[0];
  const dimension = dimensions.find((one) => one === wanted);
  const view: View = dimension ? { dimension, metrics: ['visitors', 'events'], namedOnly: true } : EVENTS;

  return (
    <ViewPanel title="Events" view={view}>
      {dimensions.length > 0 && (
        <select
          aria-label="Events by"
          className={classes.properties}
          value={view.dimension}
          onChange={({ target }) => setChoice({ under: eventName, dimension: target.value })}
        >
          <option value={EVENTS.dimension}>By name</option>
          <optgroup label="Properties">
            {dimensions.map((one) => (
              <option key={one} value={one}>
                By {one.slice(PROP.length)}
              </option>
            ))}
          </optgroup>
        </select>
      )}
    </ViewPanel>
  );
}
