import { compareValues } from '../day-close/traffic/coded.js';
import { pause } from '../day-close/traffic/pause.js';
import type { DaySteps } from './day-steps.js';
import type { JourneyDto } from './journey.dto.js';
import type { StepNames } from './step-names.js';
import { addUp, type Windows } from './windows.js';

/** Up to so many windows wait before equal ones are added up. */
const MOST_WAITING = 1_000_000;

/** Adds up the windows of any number of days, by how their steps read. */
export class JourneyCounter {
  totalVisits = 0;
  private windows: Windows[] = [];
  private waiting = 0;

  constructor(private readonly names: StepNames) {}

  /** It uses the windows up. */
  async add(steps: DaySteps, windows: Windows): Promise<void> {
    this.names.relabel(steps, windows.steps);
    this.totalVisits += windows.visits.reduce((sum, visits) => sum + visits, 0);
    this.windows.push(windows);
    this.waiting += windows.visits.length;
    if (this.waiting > Math.max(MOST_WAITING, 2 * this.windows[0]!.visits.length)) {
      this.windows = [await addUp(this.windows)];
      this.waiting = this.windows[0]!.visits.length;
    }
    await pause();
  }

  /** Their steps run from the point outwards. Journeys with equal visits are in order of their names. */
  async mostTaken(limit: number): Promise<JourneyDto[]> {
    if (this.windows.length === 0) return [];
    const { steps, visits } = await addUp(this.windows);
    const compare = (row: number, other: number): number => {
      if (visits[row] !== visits[other]) return visits[other]! - visits[row]!;
      const differing = steps.find((column) => column[row] !== column[other]);
      return differing ? this.compareLabels(differing[row]!, differing[other]!) : 0;
    };

    const best: number[] = [];
    for (let row = 0; row < visits.length; row++) {
      if (best.length === limit && compare(row, best[limit - 1]!) > 0) continue;
      best.splice(best.findLastIndex((other) => compare(other, row) < 0) + 1, 0, row);
      best.length = Math.min(best.length, limit);
    }
    return best.map((row) => ({
      steps: steps.flatMap((column) => (column[row] ? this.names.nameOf(column[row]) : [])),
      visits: visits[row]!,
    }));
  }

  private compareLabels(label: number, otherLabel: number): number {
    if (label === 0 || otherLabel === 0) return label - otherLabel;
    const [one, other] = [this.names.nameOf(label), this.names.nameOf(otherLabel)];
    return compareValues(one.ruleId ?? one.name, other.ruleId ?? other.name) || compareValues(one.type, other.type);
  }
}
