import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { groupBy } from '../../platform/group-by.js';
import type { Project } from '../../projects/project.entity.js';
import { differingFields, type ItemState, recordedFields } from '../items/item-kind.js';
import { ItemNames } from '../items/item-names.js';
import type { Actor } from '../recording/actor.js';
import type { SetupChange } from '../runs/setup-change.entity.js';
import { fieldInWords } from '../words.js';
import { type Circumstances, entryMessage, shownState } from './entry-message.js';
import { LaterRuns } from './later-runs.js';
import { findLosses } from './losses.js';
import { type Outcome, OUTCOMES, type PlannedItem, type Setup, setupAfter } from './plan/plan-undo.js';
import { twinFinder } from './twins.js';
import type { SkippedFieldDto, UndoEntryDto, UndoReportDto } from './undo.dto.js';

export interface Planned {
  project: Project;
  changes: SetupChange[];
  setup: Setup;
  plan: PlannedItem[];
  lastEditors: Map<string, Actor>;
}

/** Says what a plan does, for a person to read. */
@Injectable()
export class UndoReporter {
  constructor(
    private readonly names: ItemNames,
    private readonly laterRuns: LaterRuns,
  ) {}

  async preview({ project, changes, setup, plan, lastEditors }: Planned): Promise<UndoReportDto> {
    const after = setupAfter(plan, setup);
    const names = await this.names.around(project.id, changes, setup.items);
    const laterRuns = await this.laterRuns.inTheWay(project.id, plan, changes, after);
    const twinOf = twinFinder(after);

    const byOutcome = groupBy(plan, ({ outcome }) => outcome);
    const entries = OUTCOMES.flatMap((outcome) => byOutcome.get(outcome) ?? []).map((item) =>
      toEntry(item, {
        ...names,
        limits: project.limits,
        lastEditedBy: item.reason ? lastEditors.get(item.id) : undefined,
        laterRunIds: laterRuns.get(item.id)?.length ? laterRuns.get(item.id) : undefined,
        twin: twinOf(item),
      }),
    );
    const counts = OUTCOMES.map((outcome) => [outcome, byOutcome.get(outcome)?.length ?? 0]);
    return {
      dryRun: true,
      fingerprint: fingerprintOf(plan),
      undoRunId: null,
      counts: Object.fromEntries(counts) as Record<Outcome, number>,
      losses: await findLosses(project, plan, setup, after),
      entries,
    };
  }
}

function toEntry(item: PlannedItem, circumstances: Circumstances): UndoEntryDto {
  const { kind, id: itemId, outcome, reason } = item;
  const state = shownState(item);
  return {
    kind: kind.name,
    itemId,
    name: kind.nameOf(state),
    outcome,
    reason,
    message: entryMessage(item, circumstances),
    fields: fieldsInTheWay(item, circumstances),
    parentId: kind.parent && (state[kind.parent] as string),
    lastEditedBy: circumstances.lastEditedBy,
    laterRunIds: circumstances.laterRunIds,
  };
}

function fieldsInTheWay(
  { kind, edited, skipped, current, target }: PlannedItem,
  { nameOf }: Circumstances,
): SkippedFieldDto[] {
  const runValues = new Map(edited);
  for (const [change, reason] of skipped) {
    if (!change.before || !change.after || reason === 'edited_since' || reason === 'in_use') continue;
    for (const field of differingFields(kind.definition, change.before, change.after)) {
      runValues.set(field, change.after[field]);
    }
  }
  return [...runValues].map(([field, runValue]) => {
    const currentValue = (current ?? target)?.[field] ?? null;
    const inWords = (value: unknown): string => fieldInWords(kind, field, value, nameOf);
    return { field, runValue, currentValue, runText: inWords(runValue), currentText: inWords(currentValue) };
  });
}

/** Covers what the undo does, and not the losses' day counts, which grow while a person reads the preview. */
function fingerprintOf(plan: PlannedItem[]): string {
  const hash = createHash('sha256');
  for (const { id, kind, outcome, reason, target } of plan) {
    const fields = (state: ItemState): unknown[] => recordedFields(kind).map((field) => state[field]);
    hash.update(JSON.stringify([id, outcome, reason, target && fields(target)]));
  }
  return hash.digest('hex').slice(0, 24);
}
