import { createHmac } from 'node:crypto';
import { type Day, startOfHour } from './calendar.js';
import type { EventBatch, OpenEvent } from './open-event.js';
import type { OpenDay } from './project-days.js';

/** The columns that are stored as they are sent. */
export const PLAIN_COLUMNS = `project_id, visitor, day, hour, type, host, path, query, source, channel, referrer,
  utm_source, utm_medium, utm_campaign, utm_content, utm_term, country, device, browser, os, language,
  tag, text, folded_text, element_id, href, area, track, event, props, revenue, currency, problem_kind, message`;

const hashVisitor = ({ address, userAgent }: NonNullable<EventBatch['visitor']>, salt: Buffer): string =>
  createHmac('sha256', salt).update(`${address}\n${userAgent}`).digest().readBigInt64BE().toString();

/** A row of `open_event`, with the instant in milliseconds in place of `position`. */
function eventRow(
  event: OpenEvent,
  { project, traits }: Pick<EventBatch, 'project' | 'traits'>,
  day: Day,
  at: number,
  visitor: string | undefined,
): { day: Day } & Record<string, unknown> {
  const { page, arrival, element } = event;
  return {
    project_id: project.id,
    position: at,
    visitor,
    day,
    hour: Math.floor(startOfHour(at, project.timezone) / 60_000),
    type: event.type,
    host: page?.host,
    path: page?.path,
    query: page?.query || undefined,
    country: traits.country,
    device: traits.device,
    browser: traits.browser,
    os: traits.os,
    language: traits.language,
    tag: element?.tag,
    text: element?.text,
    folded_text: element?.foldedText,
    element_id: element?.elementId,
    href: element?.href,
    area: element?.area,
    track: element?.track,
    event: event.name,
    props: event.type === 'custom' ? event.props : undefined,
    revenue: event.revenue?.amount,
    currency: event.revenue?.currency,
    problem_kind: event.kind,
    message: event.message,
    ...arrival,
  };
}

export function eventRows(batch: EventBatch, { day, salt, startsAt }: OpenDay): object[] {
  const visitor = batch.visitor ? hashVisitor(batch.visitor, salt) : undefined;
  let at = startsAt.getTime();

  return batch.events.map((event) => {
    // An age moves an event neither into an earlier day nor before the one ahead of it.
    at = Math.max(at, batch.receivedAt.getTime() - Math.max(0, Math.round(event.ageMs ?? 0)));
    return eventRow(event, batch, day, at, visitor);
  });
}
