import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { SHARE_PAGE } from '../../auth/browser/security-headers.js';
import type { Caller } from '../../auth/caller.js';
import { isWorthNoting } from '../../auth/last-use.js';
import { hashPassword } from '../../auth/people/passwords.service.js';
import { hashToken, newToken } from '../../auth/tokens.js';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { findPage, mapPage, type Page, type PageQuery } from '../../platform/http/page.js';
import { Problem } from '../../platform/http/problem.js';
import { Settings } from '../../platform/settings.js';
import type { Project } from '../../projects/project.entity.js';
import type { CreateShareLinkDto, NewShareLinkDto, ShareLinkDto } from './share-link.dto.js';
import { ShareLink } from './share-link.entity.js';

const MOST_LINKS = 200;

type Standing = Pick<ShareLinkDto, 'status' | 'createdBy'>;

/** Like an API key, a link never does more than its creator still may. */
const STANDINGS = `
  SELECT l.id, p.name AS "createdBy",
         CASE WHEN l.dashboard_id IS NOT NULL AND d.id IS NULL THEN 'dashboardDeleted'
              WHEN NOT p.is_admin AND coalesce(m.role, '') NOT IN ('editor', 'owner') THEN 'creatorLostAccess'
              ELSE 'active' END AS status
  FROM share_link l JOIN person p ON p.id = l.person_id
  LEFT JOIN member m ON m.project_id = l.project_id AND m.person_id = l.person_id
  LEFT JOIN dashboard d ON d.project_id = l.project_id AND d.id = l.dashboard_id
  WHERE l.id = ANY($1)`;

function toDto(link: ShareLink, standing: Standing): ShareLinkDto {
  const { id, name, dashboardId, passwordHash, createdAt, lastUsedAt } = link;
  return { id, name, dashboardId, hasPassword: passwordHash !== null, ...standing, createdAt, lastUsedAt };
}

@Injectable()
export class ShareLinksService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  async create({ person }: Caller, project: Project, input: CreateShareLinkDto): Promise<NewShareLinkDto> {
    const token = newToken();
    const link: ShareLink = {
      id: uuid(),
      projectId: project.id,
      dashboardId: input.dashboardId ?? null,
      personId: person.id,
      name: input.name,
      tokenHash: hashToken(token),
      passwordHash: input.password ? await hashPassword(input.password) : null,
      createdAt: this.clock.now(),
      lastUsedAt: null,
    };
    return this.database.locked(`share links ${project.id}`, async () => {
      if ((await this.database.manager.countBy(ShareLink, { projectId: project.id })) >= MOST_LINKS) {
        throw new Problem('plan_limit', `A project has at most ${MOST_LINKS} share links. Revoke one first.`);
      }
      await this.database.manager.insert(ShareLink, link);
      const standing = (await this.standingsOf([link])).get(link.id) as Standing;
      if (standing.status === 'dashboardDeleted') {
        throw new Problem('missing_reference', 'dashboardId must be the id of a dashboard of this project.');
      }
      // Browsers send a fragment neither to the server nor in a referrer.
      return { ...toDto(link, standing), url: `${this.settings.publicUrl}${SHARE_PAGE}#${token}` };
    });
  }

  list(project: Project, query: PageQuery): Promise<Page<ShareLinkDto>> {
    return this.database.snapshot(async () => {
      const links = this.database.manager.createQueryBuilder(ShareLink, 'link').where({ projectId: project.id });
      const page = await findPage(links, query, 'DESC');
      const standings = await this.standingsOf(page.items);
      return mapPage(page, (link) => toDto(link, standings.get(link.id) as Standing));
    });
  }

  async revoke(project: Project, id: string): Promise<void> {
    const { affected } = await this.database.manager.delete(ShareLink, { projectId: project.id, id });
    if (!affected) throw new Problem('not_found', 'This project has no share link with this id.');
  }

  /** Nothing is cached, so a revoked link fails its very next request on every replica. */
  async findActive(token: string): Promise<ShareLink | undefined> {
    const link = await this.database.manager.findOneBy(ShareLink, { tokenHash: hashToken(token) });
    return link && (await this.standingsOf([link])).get(link.id)?.status === 'active' ? link : undefined;
  }

  async noteUse({ id, lastUsedAt }: ShareLink): Promise<void> {
    const now = this.clock.now();
    if (isWorthNoting(now, lastUsedAt)) await this.database.manager.update(ShareLink, { id }, { lastUsedAt: now });
  }

  private async standingsOf(links: ShareLink[]): Promise<Map<string, Standing>> {
    const rows = await this.database.query<Standing & { id: string }>(STANDINGS, [links.map(({ id }) => id)]);
    return new Map(rows.map(({ id, ...standing }) => [id, standing]));
  }
}
