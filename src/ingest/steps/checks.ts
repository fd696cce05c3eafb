import type { ScrubbedUrl } from '../../scrubbing/urls.js';
import { Drop } from '../drops.js';
import type { Origin } from './origin.js';
import type { Site } from './site.js';

interface Candidate {
  site: Site;
  origin: Origin;
  /** Only a server's events may have none. */
  page: ScrubbedUrl | null;
  isTest: boolean;
}

type Check = (candidate: Candidate) => Drop | undefined;

const dropUnknownHost: Check = ({ site, page, isTest }) =>
  page && !isTest && !site.hasHost(page.host) ? new Drop('unknown_host', page.host) : undefined;

const dropBot: Check = ({ origin, isTest }) => (origin.isBot && !isTest ? new Drop('bot') : undefined);

const dropExcludedAddress: Check = ({ site, origin }) =>
  origin.address && site.excludesAddress(origin.address) ? new Drop('excluded_address') : undefined;

const dropExcludedPath: Check = ({ site, page }) => {
  const pattern = page && site.patternExcluding(page.path);
  return pattern ? new Drop('excluded_path', pattern) : undefined;
};

/** In order: the first that objects gives the reason. */
export const CHECKS = [dropUnknownHost, dropBot, dropExcludedAddress, dropExcludedPath];
