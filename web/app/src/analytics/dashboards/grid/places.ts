import { getLayoutItem, type Layout, type LayoutItem, moveElement, verticalCompactor } from 'react-grid-layout/core';

export const COLUMNS = 12;
export const SMALLEST = { w: 2, h: 2 };
const TALLEST = 100;

export type Place = Pick<LayoutItem, 'i' | 'x' | 'y' | 'w' | 'h'>;

export interface Placed {
  id: string;
  layout: Omit<Place, 'i'>;
}

export const placesOf = (widgets: Placed[]): Place[] => widgets.map(({ id, layout }) => ({ i: id, ...layout }));

const copyOf = ({ i, x, y, w, h }: Place): Place => ({ i, x, y, w, h });
const placeOf = (layout: Layout, id: string): Place => getLayoutItem(layout, id) as Place;
const samePlace = (one: Place, other: Place): boolean =>
  one.x === other.x && one.y === other.y && one.w === other.w && one.h === other.h;

/** Stored places may overlap or leave gaps. This is where they show, in reading order. */
export const shown = (stored: Layout): Place[] =>
  verticalCompactor
    .compact(stored.map(copyOf), COLUMNS)
    .map(copyOf)
    .sort((one, other) => one.y - other.y || one.x - other.x);

export const withPlaces = (stored: Layout, places: Place[]): Place[] =>
  stored.map((place) => getLayoutItem(places, place.i) ?? place);

/**
 * What to store so that the dashboard shows as `wanted`: the place of the widget that the person moved, and of others
 * only where they would not fall into place by themselves. The rest stay as whoever placed them left them.
 */
export function placesToStore(stored: Layout, wanted: Layout, movedId: string): Place[] {
  const goal = shown(wanted);
  if (shown(stored).every((place) => samePlace(place, placeOf(goal, place.i)))) return [];

  const places = [placeOf(goal, movedId)];
  for (;;) {
    const result = shown(withPlaces(stored, places));
    const astray = goal.filter((place) => !samePlace(place, placeOf(result, place.i)));
    if (astray.length === 0) return places.filter((place) => !samePlace(place, placeOf(stored, place.i)));
    const isLeft = (place: Place): boolean => !places.includes(place);
    places.push((astray.find(isLeft) ?? goal.find(isLeft)) as Place);
  }
}

interface Nudge {
  across: number;
  down: number;
  resize: boolean;
}

const within = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** The layout after one press of an arrow key. */
export function nudged(layout: Place[], id: string, { across, down, resize }: Nudge): Place[] {
  const from = placeOf(layout, id);
  if (resize) {
    const w = within(from.w + across, Math.min(from.w, SMALLEST.w), COLUMNS - from.x);
    const h = within(from.h + down, Math.min(from.h, SMALLEST.h), TALLEST);
    return shown(withPlaces(layout, [{ ...from, w, h }]));
  }

  const moveTo = (x: number, y: number): Place[] => {
    const copy = layout.map(copyOf);
    return shown(moveElement(copy, placeOf(copy, id), x, y, true, false, 'vertical', COLUMNS));
  };
  if (down === 0) return moveTo(within(from.x + across, 0, COLUMNS - from.w), from.y);

  // Widgets float up, so one row is no move at all: go on until it has passed a neighbour.
  const bottom = Math.max(...layout.map(({ y, h }) => y + h));
  for (let y = from.y + down; y >= 0 && y <= bottom; y += down) {
    const result = moveTo(from.x, y);
    if (Math.sign(placeOf(result, id).y - from.y) === down) return result;
  }
  return layout;
}

export const placeInWords = ({ x, y, w, h }: Place): string => `column ${x + 1}, row ${y + 1}, ${w} wide and ${h} high`;
