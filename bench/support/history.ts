// Gives a project days of traffic, through the product's own ingest and close.
import type { TestServer } from '../../test/support/server.js';
import { dateOf, generateDay, inOrderOfTime, type Shape, startOf, type Visit } from '../traffic/day.js';

const REQUESTS_A_CALL = 500;
const EVENTS_A_REQUEST = 100;

function* requestsOf(projectId: string, visits: Visit[]) {
  for (const { visitor, steps } of visits) {
    const { address, userAgent, acceptLanguage } = visitor;
    for (let first = 0; first < steps.length; first += EVENTS_A_REQUEST) {
      const batch = steps.slice(first, first + EVENTS_A_REQUEST);
      const { at } = batch.at(-1)!;
      const events = batch.map((step) => ({ ...step.event, ageMs: at - step.at }));
      yield { at, sender: { address, userAgent, acceptLanguage }, body: { projectId, events } };
    }
  }
}

export const moveToEndOf = (server: TestServer, day: number) => server.setTime(new Date(startOf(day + 1) - 1000));

/** Stores the visits in the project's open day, which the server's clock must be in. Returns how many events. */
export async function fillDay(server: TestServer, projectId: string, visitors: Visit[][]): Promise<number> {
  const requests = [...requestsOf(projectId, inOrderOfTime(visitors))];
  const sent = requests.reduce((sum, { body }) => sum + body.events.length, 0);
  let accepted = 0;
  async function keepSending() {
    while (requests.length > 0) {
      const json = JSON.stringify(requests.splice(0, REQUESTS_A_CALL));
      const count = await server.call('../bench/support/inside-server', 'ingest', json);
      accepted += count;
    }
  }
  await Promise.all([keepSending(), keepSending()]);
  if (accepted !== sent) throw new Error(`Of ${sent} generated events, ${accepted} were accepted`);
  return sent;
}

/** Closes every day before `today`, which the server's clock must be in. */
export async function closeDaysBefore(server: TestServer, today: number) {
  // As a job, or the job's timer could start a second close beside this one.
  await server.runJobs();
  const left = await server.sql(`SELECT FROM project_day WHERE state <> 'closed' AND day < $1`, [dateOf(today)]);
  if (left.length > 0) throw new Error(`${left.length} days were not closed:\n${server.output.slice(-2000)}`);
}

/**
 * Fills `days` days from day 0 and closes them, each while the next is filled. `onDay` sees each day's traffic. The
 * clock ends late on the day after. Returns how many events were stored.
 */
export async function fillHistory(
  server: TestServer,
  projectId: string,
  shape: Shape,
  days: number,
  onDay?: (visitors: Visit[][], day: number) => void,
): Promise<number> {
  let stored = 0;
  async function fill(day: number) {
    const visitors = generateDay(shape, day);
    onDay?.(visitors, day);
    stored += await fillDay(server, projectId, visitors);
  }
  for (let day = 0; day <= days; day++) {
    await moveToEndOf(server, day);
    await Promise.all([closeDaysBefore(server, day), day < days && fill(day)]);
  }
  return stored;
}
