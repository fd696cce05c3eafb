// Requests as bytes, made beforehand, because the load shares its cores with the server.
import type { Visitor } from '../../src/demo/traffic/visitors.js';
import type { TestServer } from '../../test/support/server.js';
import { generateDay, inOrderOfTime, type Shape, type Step } from '../traffic/day.js';
import { HOST } from '../traffic/site.js';

export interface Batch {
  visitor: Visitor;
  steps: Step[];
  startsVisit: boolean;
}

/** Somewhere to send events, with the requests to send there in turn. */
export interface Endpoint {
  url: string;
  requests: Buffer[];
  /** How many events a whole HTTP answer acknowledges. */
  acknowledgedBy(answer: string): number;
  countStored(): Promise<number>;
}

/** A day's events in order of time. A batch that its visit cannot fill is made up from the next visits. */
export function batchesOf(shape: Shape, perRequest: number): Batch[] {
  const events = inOrderOfTime(generateDay(shape, 0)).flatMap(({ visitor, steps }) =>
    steps.map((step, index) => ({ visitor, step, startsVisit: index === 0 })),
  );
  return Array.from({ length: events.length / perRequest }, (_, index) => {
    const batch = events.slice(index * perRequest, (index + 1) * perRequest);
    return { visitor: batch[0].visitor, startsVisit: batch[0].startsVisit, steps: batch.map(({ step }) => step) };
  }).sort((one, other) => one.steps[0].at - other.steps[0].at);
}

export function requestBytes(path: string, visitor: Visitor, body: object, ownHeaders: Record<string, string>) {
  const json = JSON.stringify(body);
  const headers = Object.entries({
    Host: 'localhost',
    Origin: `https://${HOST}`,
    'Content-Length': Buffer.byteLength(json),
    'User-Agent': visitor.userAgent,
    'Accept-Language': visitor.acceptLanguage,
    'X-Forwarded-For': visitor.address,
    ...ownHeaders,
  });
  return Buffer.from(
    `POST ${path} HTTP/1.1\r\n${headers.map((header) => `${header.join(': ')}\r\n`).join('')}\r\n${json}`,
  );
}

/** The product's events route. The projects take turns. */
export function eventsEndpoint(server: TestServer, projectIds: string[], batches: Batch[]): Endpoint {
  const COUNT = 'SELECT count(*)::int FROM open_event WHERE project_id = ANY($1)';
  return {
    url: server.url,
    requests: batches.map(({ visitor, steps }, index) => {
      const body = { projectId: projectIds[index % projectIds.length], events: steps.map(({ event }) => event) };
      return requestBytes('/api/events', visitor, body, { 'Content-Type': 'text/plain;charset=UTF-8' });
    }),
    acknowledgedBy: (answer) => Number(/"accepted":(\d+)/.exec(answer)?.[1]),
    countStored: async () => (await server.sql(COUNT, [projectIds]))[0].count,
  };
}
