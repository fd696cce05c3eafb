import 'react-grid-layout/css/styles.css';
import { ActionIcon, Stack, VisuallyHidden } from '@mantine/core';
import { IconGripVertical } from '@tabler/icons-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { type EventCallback, GridLayout, type Layout, useContainerWidth } from 'react-grid-layout';
import classes from './grid.module.css';
import {
  COLUMNS,
  nudged,
  type Place,
  type Placed,
  placeInWords,
  placesOf,
  placesToStore,
  shown,
  SMALLEST,
} from './places.js';

const GRID = { cols: COLUMNS, rowHeight: 76, margin: [16, 16], containerPadding: [0, 0] } as const;
const NARROWEST_GRID = 700;
const ARROWS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props<Widget> {
  widgets: Widget[];
  /** Gets the places to store after a person's drag or key press, and at no other time. Without it nothing moves. */
  onArrange?: (places: Place[]) => void;
  /** `grip` is what the widget is moved by. */
  children: (widget: Widget, grip: ReactNode) => ReactNode;
}

/** Twelve columns, or on a phone one column in reading order. */
export function WidgetGrid<Widget extends Placed & { title: string }>({
  widgets,
  onArrange,
  children,
}: Props<Widget>): ReactNode {
  const { containerRef, width, mounted } = useContainerWidth({ measureBeforeMount: true });
  const [announcement, setAnnouncement] = useState('');
  const hintId = useId();

  const stored = placesOf(widgets);
  const layout = shown(stored);
  const byId = new Map(widgets.map((widget) => [widget.id, widget]));
  const inOrder = layout.map(({ i }) => byId.get(i) as Widget);

  function arrange(wanted: Layout, movedId: string): void {
    const places = placesToStore(stored, wanted, movedId);
    if (places.length > 0) onArrange?.(places);
  }

  const onDrop: EventCallback = (wanted, moved) => {
    // A widget that was added or deleted during the drag is in only one of the two.
    const isCurrent = wanted.length === widgets.length && wanted.every(({ i }) => byId.has(i));
    if (moved && isCurrent) arrange(wanted, moved.i);
  };

  function onKeyDown(event: KeyboardEvent, { id, title }: Widget): void {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    const wanted = nudged(layout, id, { across: arrow[0], down: arrow[1], resize: event.shiftKey });
    arrange(wanted, id);
    setAnnouncement(`${title}: ${placeInWords(wanted.find(({ i }) => i === id) as Place)}`);
  }

  const gripOf = (widget: Widget): ReactNode => (
    <ActionIcon
      variant="subtle"
      color="gray"
      className={classes.grip}
      aria-label={`Move or resize ${widget.title}`}
      aria-describedby={hintId}
      title="Drag to move. Or use the arrow keys, with Shift to resize."
      onKeyDown={(event) => onKeyDown(event, widget)}
    >
      <IconGripVertical size={16} aria-hidden />
    </ActionIcon>
  );

  return (
    <div ref={containerRef}>
      {mounted && width < NARROWEST_GRID && (
        <Stack className={classes.column}>
          {inOrder.map((widget) => (
            <div key={widget.id}>{children(widget, null)}</div>
          ))}
        </Stack>
      )}
      {mounted && width >= NARROWEST_GRID && (
        <GridLayout
          className={classes.grid}
          width={width}
          gridConfig={GRID}
          layout={layout.map((place) => ({
            ...place,
            minW: Math.min(place.w, SMALLEST.w),
            minH: Math.min(place.h, SMALLEST.h),
          }))}
          dragConfig={{ enabled: !!onArrange, handle: `.${classes.grip}` }}
          resizeConfig={{ enabled: !!onArrange }}
          onDragStop={onDrop}
          onResizeStop={onDrop}
        >
          {inOrder.map((widget) => (
            <div key={widget.id}>{children(widget, onArrange && gripOf(widget))}</div>
          ))}
        </GridLayout>
      )}
      <span id={hintId} hidden>
        The arrow keys move it. With Shift they resize it.
      </span>
      <VisuallyHidden aria-live="polite">{announcement}</VisuallyHidden>
    </div>
  );
}
