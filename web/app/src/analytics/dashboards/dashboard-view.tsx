import type { ReactNode } from 'react';
import type { Place } from './grid/places.js';
import { WidgetGrid } from './grid/widget-grid.js';
import { WidgetCard } from './widgets/widget-card.js';
import type { Widget, WidgetData } from './widgets/widget-data.js';

interface Props {
  widgets: Widget[];
  /** Nothing while the figures load. */
  data: (WidgetData & { id: string })[] | undefined;
  timezone: string;
  /** The figures are about to be replaced. */
  busy?: boolean;
  onArrange?: (places: Place[]) => void;
  menuOf?: (widget: Widget) => ReactNode;
}

/** It fetches nothing and needs no session or project, so it shows a dashboard from any source. */
export function DashboardView({ widgets, data, timezone, busy, onArrange, menuOf }: Props): ReactNode {
  const dataById = new Map(data?.map((one) => [one.id, one]));
  return (
    <WidgetGrid widgets={widgets} onArrange={onArrange}>
      {(widget, grip) => (
        <WidgetCard
          title={widget.title}
          query={widget.query}
          data={dataById.get(widget.id)}
          timezone={timezone}
          busy={busy}
          actions={
            <>
              {grip}
              {menuOf?.(widget)}
            </>
          }
        />
      )}
    </WidgetGrid>
  );
}
