import type { OpenEvent } from '../../day-close/open-event.js';
import type { ScrubbedUrl } from '../../scrubbing/urls.js';
import { type KnownSite, lookUpHost, siteCalled } from './known-sites.js';

type Channel = KnownSite['channel'] | 'paid' | 'direct';

export interface Referrer {
  host: string;
  site: KnownSite | undefined;
}

// `fbclid` is missing on purpose: Facebook adds it to every link, paid for or not.
const AD_CLICK_IDS = new Set(['gclid', 'dclid', 'gbraid', 'wbraid', 'msclkid', 'ttclid', 'twclid']);
const PAID_MEDIUM = /^(cp[acimv]|ppc|ads?|display|banner|retargeting|sponsor(ed|ship)?|paid.*)$|[ _-](paid|cpc|ads?)$/;
const EMAIL_WORD = /(^|[ _-])(e[ _-]?mail|newsletter)s?($|[ _-])/;
const SOCIAL_MEDIUM = /^(organic[ _-])?social([ _-]?(media|network))?$/;

export const withoutWww = (host: string): string => host.replace(/^www\./, '');

/** Nothing if the host only took the visitor's payment or signed them in. */
export function referrerAt(host: string): Referrer | null {
  const { site, isDetour } = lookUpHost(host);
  return isDetour ? null : { host: withoutWww(host), site };
}

/** What the link says of itself counts before where it was found. */
function channelOf({ campaign, clickIds }: ScrubbedUrl, referrer: Referrer | null): Channel {
  const medium = campaign.medium ?? '';
  if (PAID_MEDIUM.test(medium) || clickIds.some((key) => AD_CLICK_IDS.has(key))) return 'paid';
  if (EMAIL_WORD.test(medium) || EMAIL_WORD.test(campaign.source ?? '')) return 'email';
  if (SOCIAL_MEDIUM.test(medium)) return 'social';
  const site = (campaign.source ? siteCalled(campaign.source) : undefined) ?? referrer?.site;
  if (site) return site.channel;
  if (medium === 'organic') return 'search';
  return campaign.source || medium || referrer ? 'referral' : 'direct';
}

/** What is absent is `undefined`, which JSON leaves out on the way to the database. */
export function trafficSourceOf(page: ScrubbedUrl, referrer: Referrer | null): OpenEvent['arrival'] {
  const { campaign } = page;
  return {
    source: campaign.source ?? referrer?.site?.name ?? referrer?.host,
    channel: channelOf(page, referrer),
    referrer: referrer?.host,
    utm_source: campaign.source ?? undefined,
    utm_medium: campaign.medium ?? undefined,
    utm_campaign: campaign.campaign ?? undefined,
    utm_content: campaign.content ?? undefined,
    utm_term: campaign.term ?? undefined,
  };
}
