import type { Schemas } from '../api/client.js';
import { DAY } from '../ui/time.js';

export type Run = Schemas['RunDto'];
export type Change = Schemas['ChangeDto'];
type Actor = Schemas['Actor'];
export type UndoReport = Schemas['UndoReportDto'];
export type UndoEntry = Schemas['UndoEntryDto'];

export const SPANS = {
  day: { label: '24 hours', phrase: 'in the last 24 hours', milliseconds: DAY },
  week: { label: '7 days', phrase: 'in the last 7 days', milliseconds: 7 * DAY },
  month: { label: '30 days', phrase: 'in the last 30 days', milliseconds: 30 * DAY },
  all: { label: 'All', phrase: 'so far', milliseconds: undefined },
} as const;

export type Span = keyof typeof SPANS;

/** Without a span, the screen shows the last 24 hours. */
export function readSpan({ span }: Record<string, unknown>): { span?: Span } {
  return { span: typeof span === 'string' && Object.hasOwn(SPANS, span) ? (span as Span) : undefined };
}

export const lastActivity = (run: Run): string => run.lastChangeAt ?? run.createdAt;

export const isByAssistant = (run: Run): boolean => run.actor.type === 'connection';

/** "Claude Code for Admin", or a person's name. */
export function actorInWords({ type, name, client, personName }: Actor): string {
  if (type === 'person') return name;
  return `${name}${client && client !== name ? ` (${client})` : ''} for ${personName}`;
}

/** The runs whose undo has been taken back. An undo is newer than its run, so it is on the same or an earlier page. */
export function redoneIds(newestFirst: Run[]): Set<string> {
  const inEffect = new Map<string, boolean>();
  for (const { id, undoneBy } of newestFirst) inEffect.set(id, !undoneBy || inEffect.get(undoneBy) === false);
  return new Set(newestFirst.filter(({ id, undoneBy }) => undoneBy && inEffect.get(id)).map(({ id }) => id));
}
