import { Injectable } from '@nestjs/common';
import type { Day } from '../day-close/calendar.js';
import type { ReportDays } from '../day-close/project-days.js';
import { rowsWhere } from '../day-close/traffic/ints.js';
import { OpenTraffic } from '../day-close/traffic/open-traffic.js';
import type { Traffic } from '../day-close/traffic/traffic.js';
import { Database, prepared } from '../platform/database/database.js';
import type { RuleState } from '../rules/rule.kind.js';
import { EventFinder } from '../stats/event-tests.js';
import { type DaySteps, stepsOf } from './day-steps.js';
import { JourneyCounter } from './journey-counter.js';
import type { Point } from './points.js';
import { BEGINNINGS, ruleShelf, shelfNumber, stepShelf } from './shelves.js';
import { StepNames } from './step-names.js';
import { type Direction, MOST_STEPS, pickWindows, unpackColumns, Walks, type Windows } from './windows.js';

const DAYS_A_STATEMENT = 10;

const STEPS = prepared(`
  SELECT day, part, capped, actions, places, steps FROM journey_step WHERE project_id = $1 AND day = ANY($2)`);
const ONE_SHELF = prepared(`
  SELECT day, part, windows FROM journey_total WHERE project_id = $1 AND day = ANY($2) AND shelf = $3`);
const SHELVES_OF_PART = prepared(`
  SELECT windows FROM journey_total WHERE project_id = $1 AND day = $2 AND part = $3 AND shelf = ANY($4)`);

interface JourneysRequest {
  projectId: string;
  days: ReportDays;
  /** Oldest first. */
  rules: RuleState[];
  /** Without it, journeys start where visits do. */
  point?: Point;
  direction: Direction;
  length: number;
}

interface FoundJourneys {
  counter: JourneyCounter;
  /** A visit may count once for each of a rule's elements, on a day whose close did not know the rule. */
  mayRepeat: boolean;
  capped: boolean;
}

interface Reading extends JourneysRequest {
  names: StepNames;
  found: FoundJourneys;
}

interface Part {
  day: Day;
  part: number;
}

type StoredSteps = Part & { capped: boolean; actions: string; places: string; steps: Buffer };

async function unpackSteps({ actions, places, steps, capped }: StoredSteps): Promise<DaySteps> {
  const [actionOf, placeOf] = await unpackColumns(steps, 2);
  return { actions: actions.split('\n'), places: places.split('\n'), actionOf: actionOf!, placeOf: placeOf!, capped };
}

async function unpackWindows(packed: Buffer, length: number): Promise<Windows> {
  const columns = await unpackColumns(packed, MOST_STEPS + 1);
  return { steps: columns.slice(0, length), visits: columns[MOST_STEPS]! };
}

/** Gathers the windows at a point from closed and open days. Call it inside `ProjectDays.read`. */
@Injectable()
export class JourneyReader {
  constructor(
    private readonly database: Database,
    private readonly traffic: OpenTraffic,
  ) {}

  async read(request: JourneysRequest): Promise<FoundJourneys> {
    const { projectId, days, rules } = request;
    const names = new StepNames(rules);
    const found = { counter: new JourneyCounter(names), mayRepeat: false, capped: false };
    const reading = { ...request, names, found };
    for (let start = 0; start < days.closed.length; start += DAYS_A_STATEMENT) {
      await this.addClosed(reading, days.closed.slice(start, start + DAYS_A_STATEMENT));
    }
    await this.traffic.map(projectId, days.open, (traffic) => this.addOpen(reading, traffic));
    return found;
  }

  private async addOpen({ point, direction, length, found }: Reading, traffic: Traffic): Promise<void> {
    const { steps, stepOf } = await stepsOf(traffic);
    const walks = new Walks(traffic, stepOf);
    const events = point ? walks.firstAmong(await new EventFinder(traffic).find(point)) : walks.beginnings();
    found.capped ||= steps.capped;
    await found.counter.add(steps, await walks.windowsAt(events, direction, length));
  }

  private async addClosed(reading: Reading, days: Day[]): Promise<void> {
    const { projectId, point, direction, length, found } = reading;
    const shelf = point ? point.ruleKey && ruleShelf(point.ruleKey, direction) : BEGINNINGS;
    const shelved = shelf
      ? await this.database.query<Part & { windows: Buffer }>(ONE_SHELF, [projectId, days, shelf])
      : [];

    // Inflating runs on other threads, so the days are unpacked side by side.
    const unpacked = (await this.database.query<StoredSteps>(STEPS, [projectId, days])).map(async (stored) => {
      const own = shelved.find(({ day, part }) => day === stored.day && part === stored.part);
      const [steps, windows] = await Promise.all([unpackSteps(stored), own && unpackWindows(own.windows, length)]);
      return { stored, steps, windows };
    });
    for (const { stored, steps, windows } of await Promise.all(unpacked)) {
      found.capped ||= steps.capped;
      if (windows) await found.counter.add(steps, windows);
      else if (point) await this.addByStep(reading, point, stored, steps);
    }
  }

  private async addByStep(reading: Reading, point: Point, { day, part }: Part, steps: DaySteps): Promise<void> {
    const { projectId, direction, length, names, found } = reading;
    const atPoint = new Set(names.matching(steps, point));
    if (atPoint.size === 0) return;
    found.mayRepeat ||= point.type === 'click' && atPoint.size > 1;

    const shelves = new Set([...atPoint].map((step) => stepShelf(shelfNumber(steps, step), direction)));
    const key = [projectId, day, part, [...shelves]];
    for (const row of await this.database.query<{ windows: Buffer }>(SHELVES_OF_PART, key)) {
      const windows = await unpackWindows(row.windows, length);
      const firstSteps = windows.steps[0]!;
      const wanted = rowsWhere(firstSteps.length, (window) => atPoint.has(firstSteps[window]!));
      await found.counter.add(steps, pickWindows(windows, wanted));
    }
  }
}
