import type { ZonedProject } from './calendar.js';
import type { ARRIVAL_ATTRIBUTES } from './traffic/columns.js';

type Text = string | null | undefined;

/** A scrubbed event. All text must be valid Unicode without NUL, or the database refuses the whole group. */
export interface OpenEvent {
  type: 'pageview' | 'click' | 'custom' | 'problem';
  /** How long before the batch was received it happened. */
  ageMs?: number;
  page?: { host: string; path: string; query?: Text } | null;
  /** Of a page view. A visit takes its first page view's. */
  arrival?: Partial<Record<(typeof ARRIVAL_ATTRIBUTES)[number], Text>>;
  /** `foldedText` is `text` as rules compare it. The database's own case folding would depend on its locale. */
  element?: Partial<Record<'tag' | 'text' | 'elementId' | 'href' | 'area' | 'track', Text>> & { foldedText: Text };
  /** Of a custom event. */
  name?: Text;
  props?: Record<string, string>;
  /** The amount is a decimal number. */
  revenue?: { amount: string; currency: string };
  /** Of a problem. */
  kind?: Text;
  message?: Text;
}

/** The events of one request, in order. */
export interface EventBatch {
  project: ZonedProject;
  receivedAt: Date;
  /** Only hashed, never stored. Without it the events count, but no visitor or visit does. */
  visitor: { address: string; userAgent: string } | null;
  /** All but `language` must follow from `visitor`: totals rely on a visitor having one of each a day. */
  traits: Partial<Record<'country' | 'device' | 'browser' | 'os' | 'language', Text>>;
  events: OpenEvent[];
}
