import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/caller.js';
import { Database, prepared } from '../../platform/database/database.js';
import { Problem } from '../../platform/http/problem.js';
import { ItemKinds } from '../items/item-kinds.js';
import { lastStateOf } from '../recording/change.js';
import { refuseBackwardSpan, runNotFound } from '../runs/runs.service.js';
import { CHANGE_COLUMNS, type SetupChange } from '../runs/setup-change.entity.js';
import type { SetupRun } from '../runs/setup-run.entity.js';
import type { UndoChangesDto } from './undo.dto.js';

type SelectedRun = Pick<SetupRun, 'id' | 'type' | 'label' | 'actor' | 'undoneBy'>;

export interface Selection {
  runs: SelectedRun[];
  /** Not yet undone, oldest first. */
  changes: SetupChange[];
  /** The open runs that this undo ends, because it leaves none of their changes out. */
  endedRunIds: string[];
}

const RUNS = prepared(`
  SELECT id, type, label, actor, undone_by AS "undoneBy" FROM setup_run WHERE project_id = $1 AND id = ANY($2)`);

const CHANGES_OF_RUNS = prepared(`SELECT ${CHANGE_COLUMNS} FROM setup_change c WHERE run_id = ANY($1) ORDER BY id`);

// Undos are left alone, or this would bring back what was just taken away. But an agent's undo of older changes is
// itself something that the agent did in the span.
const CHANGES_IN_SPAN = `
  SELECT ${CHANGE_COLUMNS} FROM setup_run r JOIN setup_change c ON c.run_id = r.id
  WHERE r.project_id = $1 AND r.last_change_at >= $2 AND c.undone_by IS NULL
    AND c.created_at BETWEEN $2 AND coalesce($3::timestamptz, 'infinity')
    AND ($4::text IS NULL OR r.actor->>'connectionId' = $4)
    AND (r.actor->>'type' = 'connection' OR (r.type = 'redo' AND $5))
    AND (r.type <> 'undo' OR EXISTS (
      SELECT FROM setup_change older WHERE older.item_id = c.item_id AND older.undone_by = r.id AND older.created_at < $2
    ))
  ORDER BY c.id`;

const RUNS_WITH_OTHER_CHANGES = `
  SELECT DISTINCT run_id AS id FROM setup_change
  WHERE run_id = ANY($1) AND undone_by IS NULL AND id NOT IN (SELECT unnest($2::bigint[]))`;

/** Turns a request for an undo into its list of changes. */
@Injectable()
export class UndoSelector {
  constructor(
    private readonly database: Database,
    private readonly kinds: ItemKinds,
  ) {}

  async select(caller: Caller, projectId: string, input: UndoChangesDto): Promise<Selection> {
    const { runIds, since, until, connectionId, items } = input;
    if (runIds && (since ?? until ?? connectionId)) {
      throw Problem.invalid({ field: 'runIds', message: 'cannot go with since, until or connectionId' });
    }
    if (runIds) return this.selectRuns(caller, projectId, runIds, items);

    if (!since) throw Problem.invalid({ field: 'since', message: 'is required unless runIds is given' });
    refuseBackwardSpan(since, until);
    return this.selectSpan(caller, projectId, input);
  }

  private async selectRuns(caller: Caller, projectId: string, ids: string[], items?: string[]): Promise<Selection> {
    const runs = await this.database.query<SelectedRun>(RUNS, [projectId, ids]);
    const missing = ids.find((id) => !runs.some((run) => run.id === id));
    if (missing) throw runNotFound(missing);
    if (caller.connection && runs.some(({ actor }) => actor.type === 'person')) {
      throw new Problem('forbidden', "A connection cannot undo a person's run, or what a person undid. Ask a person.");
    }

    const all = await this.database.query<SetupChange>(CHANGES_OF_RUNS, [ids]);
    const named = new Set(items && all.flatMap((change) => this.idsThatSelect(change)));
    const stranger = items?.find((id) => !named.has(id));
    if (stranger) throw Problem.invalid({ field: 'items', message: `names ${stranger}, which has no change there` });

    const changes = this.limitTo(items, all).filter(({ undoneBy }) => !undoneBy);
    return { runs, changes, endedRunIds: items ? [] : openIds(runs) };
  }

  private async selectSpan(caller: Caller, projectId: string, input: UndoChangesDto): Promise<Selection> {
    const values = [projectId, input.since, input.until, input.connectionId, !caller.connection];
    const changes = this.limitTo(input.items, await this.database.query<SetupChange>(CHANGES_IN_SPAN, values));
    const ids = [...new Set(changes.map(({ runId }) => runId))];
    const runs = await this.database.query<SelectedRun>(RUNS, [projectId, ids]);
    if (input.items) return { runs, changes, endedRunIds: [] };

    const unfinished = await this.database.query<{ id: string }>(RUNS_WITH_OTHER_CHANGES, [
      ids,
      changes.map(({ id }) => id),
    ]);
    const staysOpen = new Set(unfinished.map(({ id }) => id));
    return { runs, changes, endedRunIds: openIds(runs).filter((id) => !staysOpen.has(id)) };
  }

  private limitTo(items: string[] | undefined, changes: SetupChange[]): SetupChange[] {
    const wanted = new Set(items);
    return items ? changes.filter((change) => this.idsThatSelect(change).some((id) => wanted.has(id))) : changes;
  }

  /** An item takes its parts along. */
  private idsThatSelect(change: SetupChange): string[] {
    const { parent } = this.kinds.named(change.kind);
    return parent ? [change.itemId, lastStateOf(change)[parent] as string] : [change.itemId];
  }
}

const openIds = (runs: SelectedRun[]): string[] => runs.filter(({ undoneBy }) => !undoneBy).map(({ id }) => id);
