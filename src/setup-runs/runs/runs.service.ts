import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Caller } from '../../auth/caller.js';
import { BackgroundJobs } from '../../platform/background-jobs.js';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { groupBy } from '../../platform/group-by.js';
import { findPage, type OptionalPageQuery, type Page } from '../../platform/http/page.js';
import { Problem } from '../../platform/http/problem.js';
import type { Project } from '../../projects/project.entity.js';
import { ItemKinds } from '../items/item-kinds.js';
import type { Action } from '../recording/change.js';
import { SetupTransaction } from '../recording/setup-transaction.js';
import type { UndoReportDto } from '../undo/undo.dto.js';
import { talliesInWords } from '../words.js';
import { ChangesService } from './changes.service.js';
import type { RunDetailsDto, RunDto, RunsQuery } from './run.dto.js';
import { SetupRun } from './setup-run.entity.js';

const DAY_MS = 24 * 3600 * 1000;

const TALLIES = `
  SELECT run_id AS "runId", kind, action, count(DISTINCT item_id)::int AS items
  FROM setup_change WHERE run_id = ANY($1) GROUP BY 1, 2, 3`;

// An undo that wrote nothing still holds the report of the runs that it ended.
const SWEEP = `
  DELETE FROM setup_run r WHERE change_count = 0 AND created_at < $1
    AND NOT EXISTS (SELECT FROM setup_run ended WHERE ended.undone_by = r.id)`;

export const runNotFound = (id: string): Problem =>
  new Problem('run_not_found', `This project has no setup run ${id}. List its runs to find the id.`);

export function refuseBackwardSpan(since: Date | undefined, until: Date | undefined): void {
  if (since && until && until < since) throw Problem.invalid({ field: 'until', message: 'must not be before since' });
}

@Injectable()
export class RunsService implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly transaction: SetupTransaction,
    private readonly changes: ChangesService,
    private readonly kinds: ItemKinds,
    private readonly jobs: BackgroundJobs,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.every(600, 'sweep runs without changes', () =>
      this.database.query(SWEEP, [new Date(this.clock.now().getTime() - DAY_MS)]),
    );
  }

  async start(caller: Caller, project: Project, label: string): Promise<RunDto> {
    const { result } = await this.transaction.run({ caller, project, run: 'new' }, async ({ runId, actor, now }) => {
      const blank = { type: 'setup', lastChangeAt: null, changeCount: 0, undoneBy: null } as const;
      const run = { id: runId, projectId: project.id, label, actor, createdAt: now, ...blank };
      await this.database.manager.insert(SetupRun, { ...run });
      return toDto(run, talliesInWords([]));
    });
    return result;
  }

  /** A run is in a span if it was being written at some time in it. */
  async list(projectIds: string[], { since, until, connectionId, ...page }: RunsQuery): Promise<Page<RunDto>> {
    refuseBackwardSpan(since, until);
    const query = this.database.manager
      .createQueryBuilder(SetupRun, 'run')
      .where('run.projectId IN (:...projectIds) AND run.changeCount > 0', { projectIds: [null, ...projectIds] });
    if (since) query.andWhere('run.lastChangeAt >= :since', { since });
    if (until) query.andWhere('run.createdAt <= :until', { until });
    if (connectionId) query.andWhere(`run.actor->>'connectionId' = :connectionId`, { connectionId });

    const { items, nextCursor } = await findPage(query, page, 'DESC');
    return { items: await this.summarize(items), nextCursor };
  }

  get(projectId: string, id: string, query: OptionalPageQuery): Promise<RunDetailsDto> {
    return this.database.snapshot(async () => {
      const run = await this.database.manager.findOneBy(SetupRun, { projectId, id });
      if (!run) throw runNotFound(id);
      const [summarized] = (await this.summarize([run])) as [RunDto];
      const { items: changes, nextCursor } = await this.changes.ofRun(projectId, id, query);
      const reportHolder = run.type === 'setup' ? run.undoneBy : id;
      return { ...summarized, changes, nextCursor, report: reportHolder ? await this.reportOf(reportHolder) : null };
    });
  }

  async reportOf(undoRunId: string): Promise<UndoReportDto | null> {
    const [run] = await this.database.query<SetupRun>('SELECT report FROM setup_run WHERE id = $1', [undoRunId]);
    return run?.report ?? null;
  }

  private async summarize(runs: SetupRun[]): Promise<RunDto[]> {
    type Row = { runId: string; kind: string; action: Action; items: number };
    const rows = await this.database.query<Row>(TALLIES, [runs.map(({ id }) => id)]);
    const rowsOf = groupBy(rows, ({ runId }) => runId);
    return runs.map((run) => {
      const own = rowsOf.get(run.id) ?? [];
      return toDto(run, talliesInWords(own.map((row) => ({ ...row, kind: this.kinds.named(row.kind) }))));
    });
  }
}

function toDto(run: Omit<SetupRun, 'report'>, summary: string): RunDto {
  return { ...run, status: run.undoneBy ? 'undone' : 'open', summary };
}
