import type { EventBatch } from '../../day-close/open-event.js';
import { countryOf } from '../enrichment/country.js';
import { languageOf } from '../enrichment/language.js';
import { softwareOf } from '../enrichment/user-agent.js';
import type { ProxyFault } from '../http/proxy-fault.js';
import type { SentBatch } from '../wire/sent-batch.js';

/** Who sent a request: a visitor's browser, or a server whose ingest key lets it speak for a visitor in the body. */
export interface Sender {
  address?: string;
  userAgent?: string;
  acceptLanguage?: string;
  key?: string;
  proxyFault?: ProxyFault | null;
}

/** What a request tells of the visitor behind its events. */
export interface Origin extends Pick<EventBatch, 'visitor' | 'traits'> {
  address: string | undefined;
  isBot: boolean;
}

export function originOf(batch: SentBatch, sender: Sender): Origin {
  const address = sender.key ? batch.ip : sender.address;
  const userAgent = sender.key ? batch.userAgent : (sender.userAgent ?? '');
  const { isBot, device, browser, os } = softwareOf(userAgent);
  return {
    address,
    isBot,
    // Half of the pair would match no browser's events, and so would invent a visitor.
    visitor: address !== undefined && userAgent !== undefined ? { address, userAgent } : null,
    traits: { device, browser, os, country: countryOf(address), language: languageOf(sender.acceptLanguage) },
  };
}
