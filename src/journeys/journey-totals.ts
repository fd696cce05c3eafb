import { Injectable } from '@nestjs/common';
import { DayClose } from '../day-close/day-close.js';
import { ints, order, pick, runStarts } from '../day-close/traffic/ints.js';
import { pause } from '../day-close/traffic/pause.js';
import type { Traffic } from '../day-close/traffic/traffic.js';
import { Database, prepared } from '../platform/database/database.js';
import { RulesService } from '../rules/rules.service.js';
import { clickTest, EventFinder } from '../stats/event-tests.js';
import { CountedRules, ruleKey } from '../stats/totals/counted-rules.js';
import { type DaySteps, stepsOf } from './day-steps.js';
import { BEGINNINGS, ruleShelf, shelfNumber, stepShelf } from './shelves.js';
import { packColumns, pickWindows, Walks, type Windows } from './windows.js';

const MOST_STEPS_OF_A_TYPE = 50_000;
const SHELVES_A_STATEMENT = 20;
const DIRECTIONS = [1, -1] as const;

const INSERT_STEPS = prepared(`
  INSERT INTO journey_step (project_id, day, part, capped, actions, places, steps) VALUES ($1, $2, $3, $4, $5, $6, $7)`);
const INSERT_SHELVES = prepared(`
  INSERT INTO journey_total (project_id, day, part, shelf, windows)
  SELECT $1, $2, $3, * FROM unnest($4::text[], $5::bytea[])`);

/** Sorted windows compress well, and their order does not tell which were taken by the same visitor. */
const sorted = async (windows: Windows): Promise<Windows> =>
  pickWindows(windows, await order(windows.visits.length, windows.steps));

/** Keeps a closing day's journeys as windows of steps, with nothing about who took them. */
@Injectable()
export class JourneyTotals {
  constructor(
    private readonly database: Database,
    private readonly rules: RulesService,
    private readonly countedRules: CountedRules,
    close: DayClose,
  ) {
    close.register({
      name: 'journeys',
      tables: ['journey_step', 'journey_total'],
      count: (traffic) => this.store(traffic),
    });
  }

  private async store(traffic: Traffic): Promise<void> {
    const { steps, stepOf } = await stepsOf(traffic, MOST_STEPS_OF_A_TYPE);
    const { actions, places, actionOf, placeOf, capped } = steps;
    if (actions.length === 0) return;
    const key = [traffic.of.projectId, traffic.of.day, traffic.of.part];
    const lists = [actions.join('\n'), places.join('\n')];
    await this.database.query(INSERT_STEPS, [...key, capped, ...lists, await packColumns([actionOf, placeOf])]);

    const waiting = new Map<string, Buffer>();
    const flush = async (): Promise<void> => {
      await this.database.query(INSERT_SHELVES, [...key, [...waiting.keys()], [...waiting.values()]]);
      waiting.clear();
    };
    for await (const [shelf, windows] of this.shelves(traffic, steps, new Walks(traffic, stepOf))) {
      waiting.set(shelf, await packColumns([...windows.steps, windows.visits]));
      if (waiting.size === SHELVES_A_STATEMENT) await flush();
    }
    await flush();
  }

  private async *shelves(traffic: Traffic, steps: DaySteps, walks: Walks): AsyncGenerator<[string, Windows]> {
    yield [BEGINNINGS, await sorted(await walks.windowsAt(walks.beginnings(), 1))];

    const shelfOfStep = ints(steps.actionOf.length, (step) => shelfNumber(steps, step));
    const firstTimes = walks.firstTimes(steps.actionOf.length);
    await pause();
    const shelfOf = pick(shelfOfStep, pick(walks.stepOf, firstTimes));
    await pause();
    const byShelf = await order(firstTimes.length, [shelfOf]);
    const starts = runStarts(pick(shelfOf, byShelf));
    for (const [index, start] of starts.entries()) {
      const events = pick(firstTimes, byShelf.subarray(start, starts[index + 1]));
      for (const direction of DIRECTIONS) {
        yield [stepShelf(shelfOf[byShelf[start]!]!, direction), await sorted(await walks.windowsAt(events, direction))];
      }
    }

    const { projectId, day } = traffic.of;
    const rules = [...(await this.rules.all(projectId)), ...(await this.countedRules.dueOn(projectId, day))];
    const finder = new EventFinder(traffic);
    for (const [key, conditions] of new Map(rules.map(({ conditions }) => [ruleKey(conditions), conditions]))) {
      const events = walks.firstAmong(await finder.find(clickTest(conditions)));
      for (const direction of events.length > 0 ? DIRECTIONS : []) {
        yield [ruleShelf(key, direction), await sorted(await walks.windowsAt(events, direction))];
      }
    }
  }
}
