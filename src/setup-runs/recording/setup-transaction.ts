import { Injectable } from '@nestjs/common';
import { ClsService } from 'nestjs-cls';
import { v7 as uuid } from 'uuid';
import type { Caller } from '../../auth/caller.js';
import { Clock } from '../../platform/clock.js';
import { Database, prepared } from '../../platform/database/database.js';
import { groupBy } from '../../platform/group-by.js';
import { isId } from '../../platform/http/fields.js';
import { Problem } from '../../platform/http/problem.js';
import type { Project } from '../../projects/project.entity.js';
import { ProjectsService } from '../../projects/projects.service.js';
import { ItemKinds } from '../items/item-kinds.js';
import type { SetupRun } from '../runs/setup-run.entity.js';
import { type Actor, actorOf } from './actor.js';
import type { Change } from './change.js';
import { Journal, JOURNAL } from './journal.js';
import { Recorder } from './recorder.js';

export interface SetupRequest {
  caller: Caller;
  project: Project;
  /** The run to join, a run of its own, or no recording. */
  run: { join: string } | 'new' | 'none';
  /** Does all the work, then rolls it back. */
  preview?: boolean;
}

export interface SetupScope {
  /** With the limits that hold under the lock. */
  project: Project;
  /** Where changes go. A new run's row exists only once there are some, unless the work inserts it. */
  runId: string;
  actor: Actor;
  now: Date;
}

interface SetupOutcome<Result> {
  result: Result;
  /** Unless nothing was joined or recorded. */
  runId?: string;
}

type Standing = Pick<Project, 'frozen' | 'limits' | 'timezone'> & { run: JoinedRun | null };
type JoinedRun = Pick<SetupRun, 'type' | 'actor' | 'undoneBy'>;

// The setting arms the trigger that fails a run's write if no change records it.
const READ_STANDING = prepared(`
  SELECT frozen, limits, timezone, set_config('tallyback.run_id', $2, true) AS armed, (
    SELECT json_build_object('type', type, 'actor', actor, 'undoneBy', undone_by)
    FROM setup_run WHERE id = $3 AND project_id = $1
  ) AS run
  FROM project WHERE id = $1`);

class PreviewOver extends Error {}

/** The transaction around every setup write and every undo: lock, write, record, reconcile, commit. */
@Injectable()
export class SetupTransaction {
  constructor(
    private readonly database: Database,
    private readonly projects: ProjectsService,
    private readonly kinds: ItemKinds,
    private readonly recorder: Recorder,
    private readonly clock: Clock,
    private readonly cls: ClsService,
  ) {}

  async run<Result>(
    request: SetupRequest,
    work: (scope: SetupScope) => Promise<Result>,
  ): Promise<SetupOutcome<Result>> {
    let outcome!: SetupOutcome<Result>;
    try {
      await this.projects.withLock(request.project.id, async () => {
        outcome = await this.runLocked(request, work);
        if (!request.preview) return;
        // Otherwise a preview would pass where the commit fails.
        await this.database.query('SET CONSTRAINTS ALL IMMEDIATE');
        throw new PreviewOver();
      });
    } catch (error) {
      if (!(error instanceof PreviewOver)) throw error;
    }
    return outcome;
  }

  private async runLocked<Result>(
    request: SetupRequest,
    work: (scope: SetupScope) => Promise<Result>,
  ): Promise<SetupOutcome<Result>> {
    const { caller, run, preview } = request;
    const joins = typeof run === 'object';
    const runId = joins ? run.join.toLowerCase() : uuid();
    const actor = actorOf(caller);

    const values = [request.project.id, run === 'none' ? '' : runId, joins && isId(runId) ? runId : null];
    const [standing] = await this.database.query<Standing>(READ_STANDING, values);
    if (!standing) throw new Problem('not_found', 'The project was deleted.');
    const { frozen, limits, timezone } = standing;
    if (frozen && caller.connection && !preview) throw projectFrozen();
    if (joins) refuseUnlessJoinable(standing.run, actor);

    const project = { ...request.project, frozen, limits, timezone };
    const journal = new Journal(actor, this.clock.now());
    this.cls.set(JOURNAL, journal);
    const result = await work({ project, runId, actor, now: journal.now });

    const changes = await this.recorder.changesIn(project.id, journal);
    const recorded = run !== 'none' && changes.length > 0;
    if (recorded) await this.recorder.record(project.id, runId, journal, changes);
    if (changes.length > 0) await this.reconcile(project, changes);
    return { result, runId: joins || (recorded && !preview) ? runId : undefined };
  }

  private async reconcile(project: Project, changes: Change[]): Promise<void> {
    const byKind = groupBy(changes, ({ kind }) => kind);
    for (const hook of this.kinds.reconcileHooks) await hook(project, byKind);
  }
}

function refuseUnlessJoinable(run: JoinedRun | null, { personId, connectionId }: Actor): void {
  if (run?.type !== 'setup' || run.actor.connectionId !== connectionId || run.actor.personId !== personId) {
    throw new Problem('run_not_found', 'You started no such setup run in this project. Start one, and use its id.');
  }
  if (run.undoneBy) throw new Problem('run_undone', 'This setup run was undone. Start a new one, and use its id.');
}

function projectFrozen(): Problem {
  return new Problem(
    'project_frozen',
    'A person froze this project: connections can read and preview, but neither write nor undo. ' +
      "Ask one of the project's owners to lift the freeze.",
  );
}
