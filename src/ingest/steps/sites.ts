import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { ProjectVersion } from '../../day-close/open-events.js';
import { Database, prepared } from '../../platform/database/database.js';
import { Site, type SiteSettings } from './site.js';

const READ = prepared(`
  SELECT id, xmin AS version, domains, timezone, excluded_addresses AS "excludedAddresses",
         excluded_paths AS "excludedPaths", query_keys AS "queryKeys", numbered_paths AS "numberedPaths"
  FROM project WHERE id = ANY($1)`);

type StoredSite = Site<SiteSettings & ProjectVersion>;

/** By project id. */
export type SiteMap = Map<string, StoredSite>;

@Injectable()
export class Sites {
  private readonly lastRead = new LRUCache<string, StoredSite>({ max: 5000 });

  constructor(private readonly database: Database) {}

  /** Possibly out of date, so whatever follows from them must check their versions. Nothing unless all are there. */
  recall(projectIds: string[]): SiteMap | undefined {
    const sites: SiteMap = new Map();
    for (const id of projectIds) {
      const site = this.lastRead.get(id);
      if (!site) return undefined;
      sites.set(id, site);
    }
    return sites;
  }

  async read(projectIds: string[]): Promise<SiteMap> {
    const sites: SiteMap = new Map();
    for (const settings of await this.database.query<StoredSite['settings']>(READ, [projectIds])) {
      const known = this.lastRead.get(settings.id);
      const site = known?.settings.version === settings.version ? known : new Site(settings);
      sites.set(settings.id, site);
      this.lastRead.set(settings.id, site);
    }
    for (const id of projectIds) if (!sites.has(id)) this.lastRead.delete(id);
    return sites;
  }
}
