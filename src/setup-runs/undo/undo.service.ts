import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/caller.js';
import { Database, prepared } from '../../platform/database/database.js';
import { Problem } from '../../platform/http/problem.js';
import type { Project } from '../../projects/project.entity.js';
import { stateOf } from '../items/item-kind.js';
import { ItemKinds } from '../items/item-kinds.js';
import { ItemReader } from '../items/item-reader.js';
import type { Actor } from '../recording/actor.js';
import { type SetupScope, SetupTransaction } from '../recording/setup-transaction.js';
import { RunsService } from '../runs/runs.service.js';
import type { SetupChange } from '../runs/setup-change.entity.js';
import type { RunType } from '../runs/setup-run.entity.js';
import { capitalized, counted } from '../words.js';
import { PlanWriter } from './plan-writer.js';
import { planUndo, type Setup, undoneChanges } from './plan/plan-undo.js';
import { type Planned, UndoReporter } from './undo-reporter.js';
import { type Selection, UndoSelector } from './undo-selector.js';
import type { UndoChangesDto, UndoReportDto } from './undo.dto.js';

const RECORD_UNDO = prepared(`
  WITH ended AS (UPDATE setup_run SET undone_by = $1 WHERE id = ANY($8)),
       undone AS (UPDATE setup_change SET undone_by = $1 WHERE id = ANY($9))
  INSERT INTO setup_run (id, project_id, type, label, actor, created_at, report, change_count)
  VALUES ($1, $2, $3, $4, $5, $6, $7, 0)`);

/** Every undo, redo and preview, whatever its changes were selected by. */
@Injectable()
export class UndoService {
  constructor(
    private readonly database: Database,
    private readonly transaction: SetupTransaction,
    private readonly selector: UndoSelector,
    private readonly kinds: ItemKinds,
    private readonly reader: ItemReader,
    private readonly reporter: UndoReporter,
    private readonly writer: PlanWriter,
    private readonly runs: RunsService,
  ) {}

  async undo(caller: Caller, project: Project, input: UndoChangesDto): Promise<UndoReportDto> {
    const { result } = await this.transaction.run(
      { caller, project, run: 'new', preview: input.dryRun },
      async (scope) => {
        const selection = await this.selector.select(caller, project.id, input);
        const earlierUndo = input.runIds && !input.items && undoneTogetherBy(selection);
        if (earlierUndo) return (await this.runs.reportOf(earlierUndo)) as UndoReportDto;

        const planned = await this.plan(scope.project, selection.changes);
        const preview = await this.reporter.preview(planned);
        if (input.fingerprint && input.fingerprint !== preview.fingerprint) {
          const detail =
            'Things changed since that preview, so nothing was undone. Check the new preview, and send its fingerprint.';
          throw new Problem('preview_outdated', detail, { preview });
        }

        const report = input.dryRun ? preview : { ...preview, dryRun: false, undoRunId: scope.runId };
        await this.writer.write(project.id, planned.plan);
        await this.record(scope, input, selection, undoneChanges(planned.plan) as SetupChange[], report);
        return report;
      },
    );
    return result;
  }

  private async plan(project: Project, changes: SetupChange[]): Promise<Planned> {
    const setup: Setup = { kinds: this.kinds.all, items: new Map(), limits: project.limits };
    const lastEditors = new Map<string, Actor>();
    for (const kind of setup.kinds) {
      for (const row of await this.reader.all(kind, project.id)) {
        setup.items.set(row.id, { kind, state: stateOf(kind, row) });
        lastEditors.set(row.id, row.updatedBy);
      }
    }
    return { project, changes, setup, lastEditors, plan: planUndo(changes, setup) };
  }

  private async record(
    { runId, project, actor, now }: SetupScope,
    input: UndoChangesDto,
    { runs, endedRunIds }: Selection,
    undone: SetupChange[],
    report: UndoReportDto,
  ): Promise<void> {
    // "Since a time" is never a redo. It takes redos, so asking for it twice would reverse it.
    const type: RunType = input.runIds && runs.every((run) => run.type === 'undo') ? 'redo' : 'undo';
    const [only] = runs.length === 1 ? runs : [];
    const subject = only?.type === 'setup' ? only.label : only?.label.replace(/^(Undo|Redo)( in part)?: /, '');
    const label = `${capitalized(type)}${input.items ? ' in part' : ''}: ${subject ?? counted(runs.length, 'run')}`;
    const run = [runId, project.id, type, label, actor, now, JSON.stringify(report)];
    await this.database.query(RECORD_UNDO, [...run, endedRunIds, undone.map(({ id }) => id)]);
  }
}

/** The run that recorded the undo of all these runs, if there is one. Asking again returns its report. */
function undoneTogetherBy({ runs }: Selection): string | undefined {
  const [first, ...others] = new Set(runs.map(({ undoneBy }) => undoneBy));
  return (others.length === 0 && first) || undefined;
}
