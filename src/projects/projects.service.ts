import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import type { Caller } from '../auth/caller.js';
import { ConnectionsService, type Permissions } from '../auth/connections/connections.service.js';
import { Clock } from '../platform/clock.js';
import { Database, prepared } from '../platform/database/database.js';
import { isId } from '../platform/http/fields.js';
import { findPage, mapPage, type Page, type PageQuery } from '../platform/http/page.js';
import { Problem } from '../platform/http/problem.js';
import { Member, type Role } from './members/member.entity.js';
import type { CreateProjectDto, UpdateProjectDto } from './project.dto.js';
import { DEFAULT_LIMITS, Project } from './project.entity.js';
import type { VisibleProject } from './visible-project.js';

const FIND_WITH_ROLE = prepared(`
  SELECT p.id, p.name, p.domains, p.timezone, p.frozen, p.limits, p.excluded_addresses AS "excludedAddresses",
         p.excluded_paths AS "excludedPaths", p.query_keys AS "queryKeys", p.numbered_paths AS "numberedPaths",
         p.created_at AS "createdAt", m.role
  FROM project p LEFT JOIN member m ON m.project_id = p.id AND m.person_id = $2
  WHERE p.id = $1`);

const noSuchProject = (): Problem =>
  new Problem('not_found', 'You can see no project with this id. List the projects to find the right one.');

@Injectable()
export class ProjectsService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly connections: ConnectionsService,
  ) {}

  /** A project that the caller may not see is as absent as one that does not exist. */
  async getVisible({ person, connection }: Caller, id: string): Promise<VisibleProject> {
    if (isId(id) && (!connection || connection.projectIds.includes(id.toLowerCase()))) {
      const [project] = await this.database.query<Project & { role: Role | null }>(FIND_WITH_ROLE, [id, person.id]);
      const role = person.isAdmin ? 'owner' : project?.role;
      if (project && role) return { ...project, role };
    }
    throw noSuchProject();
  }

  async listVisible(caller: Caller, page: PageQuery): Promise<Page<VisibleProject>> {
    const roles = await this.rolesOf(caller);
    const query = this.database.manager
      .createQueryBuilder(Project, 'project')
      .where('project.id = ANY(:ids)', { ids: [...roles.keys()] });
    return mapPage(await findPage(query, page), (project) => ({ ...project, role: roles.get(project.id) as Role }));
  }

  /** The caller's role in each project that they can see, by its id. */
  async rolesOf({ person, connection }: Caller): Promise<Map<string, Role>> {
    const rows = await (person.isAdmin
      ? this.database.query<{ id: string; role: Role }>(`SELECT id, 'owner' AS role FROM project`)
      : this.database.query<{ id: string; role: Role }>(
          'SELECT project_id AS id, role FROM member WHERE person_id = $1',
          [person.id],
        ));
    const granted = rows.filter(({ id }) => !connection || connection.projectIds.includes(id));
    return new Map(granted.map(({ id, role }) => [id, role]));
  }

  /** Refuses a new connection to projects that the caller cannot see, or may not send events to. */
  async checkGrantable(caller: Caller, { access, projectIds }: Permissions): Promise<void> {
    const roles = await this.rolesOf(caller);
    if (projectIds.some((id) => !roles.has(id))) throw noSuchProject();
    if (access === 'ingest' && projectIds.some((id) => roles.get(id) === 'viewer')) {
      throw new Problem('forbidden', 'An ingest key needs the role editor in each of its projects.');
    }
  }

  create({ person }: Caller, input: CreateProjectDto): Promise<VisibleProject> {
    return this.database.transaction(async () => {
      const project = await this.createForAdmins(input);
      await this.database.manager.insert(Member, { projectId: project.id, personId: person.id, role: 'owner' });
      return { ...project, role: 'owner' };
    });
  }

  /** A project without members, which only instance admins see. */
  async createForAdmins(input: CreateProjectDto): Promise<Project> {
    const project: Project = {
      id: uuid(),
      ...input,
      domains: [...new Set(input.domains)],
      frozen: false,
      limits: DEFAULT_LIMITS,
      excludedAddresses: [],
      excludedPaths: [],
      queryKeys: [],
      numberedPaths: [],
      createdAt: this.clock.now(),
    };
    await this.database.manager.insert(Project, project);
    return project;
  }

  update(caller: Caller, id: string, { limits, ...settings }: UpdateProjectDto): Promise<VisibleProject> {
    if (limits && !caller.person.isAdmin) throw new Problem('forbidden', 'Only an instance admin can set limits.');
    return this.withLock(id, async () => {
      const { role, ...project } = await this.getVisible(caller, id);
      const updated = { ...project, ...settings, limits: { ...project.limits, ...limits } };
      updated.domains = [...new Set(updated.domains)];
      await this.database.manager.save(Project, updated);
      return { ...updated, role };
    });
  }

  delete(id: string): Promise<void> {
    return this.withLock(id, async () => {
      await this.connections.withdrawProject(id);
      await this.database.manager.delete(Project, { id });
    });
  }

  /**
   * Runs `work` in a transaction that no other change to the project's setup or settings overlaps. The lock is
   * advisory because one on the project's row would block its events.
   */
  withLock<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
    return this.database.locked(`project ${id}`, work);
  }
}
