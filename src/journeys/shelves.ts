// A row of `journey_total` holds one day's windows of one shelf. A report reads only the shelves of its point.
import type { DaySteps } from './day-steps.js';
import type { Direction } from './windows.js';

/** The windows from each visit's first step. */
export const BEGINNINGS = 'beginnings';

/** The windows at each visit's first click that a rule matches. Only rules that the close knew have one. */
export const ruleShelf = (ruleKey: string, direction: Direction): string => `${direction} ${ruleKey}`;

/** Steps share shelves, as most have few windows. */
const STEPS_A_SHELF = 500;

export const shelfNumber = ({ actionOf }: DaySteps, step: number): number =>
  step % Math.ceil(actionOf.length / STEPS_A_SHELF);

/** The windows at the first time that a visit took one of the shelf's steps, for each of those steps. */
export const stepShelf = (number: number, direction: Direction): string => `${direction} steps ${number}`;
