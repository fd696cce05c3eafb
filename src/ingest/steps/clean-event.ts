import type { OpenEvent } from '../../day-close/open-event.js';
import { foldText } from '../../rules/conditions.js';
import type { ScrubOptions } from '../../scrubbing/paths.js';
import type { ScrubbedUrl } from '../../scrubbing/urls.js';
import { type Referrer, referrerAt, trafficSourceOf } from '../enrichment/traffic-source.js';
import { decimalAmount, type SentElement, type SentEvent } from '../wire/sent-event.js';
import { scrub } from './scrubber.js';
import type { Site } from './site.js';

function cleanElement(
  { tag, text, elementId, href, area, track }: SentElement,
  options: ScrubOptions,
): OpenEvent['element'] {
  const clean = (value: string | null | undefined): string | null => (value ? scrub.label(value, options) : null);
  const shown = clean(text);
  return {
    tag: clean(tag)?.toLowerCase() ?? null,
    text: shown,
    foldedText: shown && foldText(shown),
    elementId: clean(elementId),
    href: href ? scrub.href(href, options) : null,
    area: clean(area),
    track: clean(track),
  };
}

function cleanProps(props: SentEvent['props'], options: ScrubOptions): Record<string, string> {
  const entries = Object.entries(props ?? {}).flatMap(([sentKey, sent]) => {
    const key = scrub.propKey(sentKey, options);
    // A whole number can be a phone number; a fraction cannot.
    const isFraction = typeof sent === 'number' && !Number.isInteger(sent);
    const value = isFraction ? String(sent) : scrub.sentence(String(sent ?? ''), options);
    return key && value ? [[key, value] as const] : [];
  });
  return Object.fromEntries(entries);
}

function referrerOf({ referrer }: SentEvent, page: ScrubbedUrl, site: Site): Referrer | null {
  const host = referrer && scrub.url(referrer, site.scrubOptions)?.host;
  return host && host !== page.host && !site.isOwnReferrer(host) ? referrerAt(host) : null;
}

/** All that is kept of an event. */
export function cleanEvent(sent: SentEvent, page: ScrubbedUrl | null, site: Site): OpenEvent {
  const options = site.scrubOptions;
  const event: OpenEvent = { type: sent.type, ageMs: sent.ageMs ?? 0, page };
  if (page && sent.type === 'pageview') event.arrival = trafficSourceOf(page, referrerOf(sent, page, site));
  if (sent.element) event.element = cleanElement(sent.element, options);
  if (sent.kind) event.kind = sent.kind;
  if (sent.message) event.message = scrub.sentence(sent.message, options);
  if (sent.name) event.name = scrub.label(sent.name, options);
  if (sent.props) event.props = cleanProps(sent.props, options);
  if (sent.revenue) {
    const { amount, currency } = sent.revenue;
    event.revenue = { amount: decimalAmount(amount) as string, currency: currency.toUpperCase() };
  }
  return event;
}
