import proxyAddr from 'proxy-addr';
import type { Project } from '../../projects/project.entity.js';
import { type ScrubOptions, spellPath } from '../../scrubbing/paths.js';
import { matchesWildcard } from '../../scrubbing/wildcard.js';
import { withoutWww } from '../enrichment/traffic-source.js';
import { scrubOptionsOf } from './scrubber.js';

export type SiteSettings = Pick<
  Project,
  'id' | 'domains' | 'timezone' | 'excludedAddresses' | 'excludedPaths' | 'queryKeys' | 'numberedPaths'
>;

const isWithin = (host: string, domain: string): boolean => host === domain || host.endsWith(`.${domain}`);

/** One version of a project's settings, ready to judge events by. */
export class Site<Settings extends SiteSettings = SiteSettings> {
  readonly scrubOptions: ScrubOptions;
  private readonly excludedPaths: string[];
  private readonly excludedRanges: ReturnType<typeof proxyAddr.compile>;

  constructor(readonly settings: Settings) {
    this.scrubOptions = scrubOptionsOf(settings);
    this.excludedPaths = settings.excludedPaths.map(spellPath);
    this.excludedRanges = proxyAddr.compile(settings.excludedAddresses);
  }

  hasHost(host: string): boolean {
    return this.settings.domains.some((domain) => isWithin(host, domain));
  }

  /** `example.com` is the site itself even if only `www.example.com` sends events. */
  isOwnReferrer(host: string): boolean {
    return this.hasHost(host) || this.settings.domains.includes(`www.${withoutWww(host)}`);
  }

  excludesAddress(address: string): boolean {
    return this.excludedRanges(address, 0);
  }

  /** `/admin/*` covers `/admin` too, which is the stored spelling of `/admin/`. */
  patternExcluding(path: string): string | undefined {
    return this.excludedPaths.find((pattern) => matchesWildcard(pattern, path) || matchesWildcard(pattern, `${path}/`));
  }
}
