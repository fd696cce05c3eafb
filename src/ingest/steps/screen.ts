import type { OpenEvent } from '../../day-close/open-event.js';
import { Drop } from '../drops.js';
import type { SentBatch } from '../wire/sent-batch.js';
import { isAbsent, type SentEvent } from '../wire/sent-event.js';
import { CHECKS } from './checks.js';
import { cleanEvent } from './clean-event.js';
import { type Origin, originOf, type Sender } from './origin.js';
import { scrub } from './scrubber.js';
import type { Site } from './site.js';

export interface Screened {
  origin: Origin;
  counted: OpenEvent[];
  tests: OpenEvent[];
  drops: Drop[];
}

const LOOPBACK_HOST = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;

/** Takes each event of a request through the steps: read its page, check it, scrub and enrich it. */
export function screen(batch: SentBatch, sender: Sender, site: Site): Screened {
  const origin = originOf(batch, sender);
  const screened: Screened = { origin, counted: [], tests: [], drops: [] };

  function admit(sent: SentEvent): Drop | undefined {
    const page = sent.url ? scrub.url(sent.url, site.scrubOptions) : null;
    const needsPage = !sender.key || !isAbsent(sent.url);
    if (needsPage && !page) return new Drop('invalid', `${sent.type}.url must be an absolute http or https URL`);

    const isTest = batch.test || (page !== null && LOOPBACK_HOST.test(page.host) && !site.hasHost(page.host));
    const candidate = { site, origin, page, isTest };
    for (const check of CHECKS) {
      const drop = check(candidate);
      if (drop) return drop;
    }

    const event = cleanEvent(sent, page, site);
    if (event.type === 'custom' && !event.name) return new Drop('invalid', 'custom.name must not be empty');
    (isTest ? screened.tests : screened.counted).push(event);
    return undefined;
  }

  for (const sent of batch.events) {
    const drop = sent instanceof Drop ? sent : admit(sent);
    if (drop) screened.drops.push(drop);
  }
  return screened;
}
