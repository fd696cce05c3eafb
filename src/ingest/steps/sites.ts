import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, prepared } from '../../platform/database/database.js';
import type { Status } from '../install-status/group-notes.js';
import { Site, type SiteSettings } from './site.js';

const READ = prepared(`
  SELECT p.id, s.last_event_at AS "lastEventAt", s.proxy_fault AS "proxyFault",
         json_build_object('id', p.id, 'domains', p.domains, 'timezone', p.timezone,
                           'excludedAddresses', p.excluded_addresses, 'excludedPaths', p.excluded_paths,
                           'queryKeys', p.query_keys, 'numberedPaths', p.numbered_paths)::text AS settings
  FROM project p LEFT JOIN ingest_status s ON s.project_id = p.id
  WHERE p.id = ANY($1)`);

export interface SiteState {
  site: Site;
  /** Nothing before the first event. */
  status: Status | undefined;
}

@Injectable()
export class Sites {
  // Keyed by the settings themselves, so an entry cannot be out of date.
  private readonly compiled = new LRUCache<string, Site>({
    max: 5000,
    memoMethod: (settings) => new Site(JSON.parse(settings) as SiteSettings),
  });

  constructor(private readonly database: Database) {}

  /** Asked once for each group, after its requests arrived: a change holds for the very next event, on any replica. */
  async read(projectIds: string[]): Promise<Map<string, SiteState>> {
    const rows = await this.database.query<Partial<Status> & { id: string; settings: string }>(READ, [projectIds]);
    return new Map(
      rows.map(({ id, settings, lastEventAt, proxyFault = null }) => [
        id,
        { site: this.compiled.memo(settings), status: lastEventAt ? { lastEventAt, proxyFault } : undefined },
      ]),
    );
  }
}
