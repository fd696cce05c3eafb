import { groupBy } from '../../../platform/group-by.js';
import type { Limits } from '../../../projects/project.entity.js';
import { type AnyKind, differingFields, recordedFields } from '../../items/item-kind.js';
import type { Change } from '../../recording/change.js';
import { fitLimits } from './fit-limits.js';
import type { Item, Settled, Subject } from './settle.js';
import { type Reason, REASONS, walk } from './walk.js';

/** In the order of a report: what needs attention comes first. */
export const OUTCOMES = ['skipped', 'partial', 'restored', 'reverted', 'deleted', 'unchanged'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface PlannedItem extends Omit<Subject, 'walk'>, Settled {
  outcome: Outcome;
  reason: Reason | null;
  /** Whether the target differs from the current state. */
  isWritten: boolean;
}

export interface Setup {
  /** Each kind after those that it refers to. */
  kinds: AnyKind[];
  /** Every item of the project, by id. */
  items: Map<string, Item>;
  limits: Limits;
}

/** Decides what undoing any list of changes, oldest first, does to each of their items. It reads and writes nothing. */
export function planUndo(changes: Change[], { kinds, items, limits }: Setup): PlannedItem[] {
  const changesByItem = groupBy(changes, ({ itemId }) => itemId);
  const subjects = kinds.flatMap((kind) =>
    [...changesByItem]
      .filter(([, own]) => own[0]?.kind === kind.name)
      .map(([id, own]): Subject => {
        const current = items.get(id)?.state ?? null;
        return { id, kind, changes: own, current, walk: walk(kind, own, current) };
      }),
  );
  const bystanders = new Map([...items].filter(([id]) => !changesByItem.has(id)));
  const settled = fitLimits(subjects, bystanders, limits);
  return subjects.map((subject) => judge(subject, settled.get(subject.id) as Settled));
}

function judge({ id, kind, changes, current }: Subject, settled: Settled): PlannedItem {
  const { target, skipped } = settled;
  const isWritten =
    current && target ? differingFields(recordedFields(kind), current, target).length > 0 : current !== target;
  const reasons = new Set(skipped.values());
  const reason = REASONS.find((candidate) => reasons.has(candidate)) ?? null;

  let outcome: Outcome;
  if (reason) outcome = isWritten ? 'partial' : 'skipped';
  else if (!isWritten) outcome = 'unchanged';
  else outcome = !target ? 'deleted' : current ? 'reverted' : 'restored';
  return { id, kind, changes, current, ...settled, outcome, reason, isWritten };
}

/** The changes that count as undone afterwards. The others can be tried again. */
export function undoneChanges(plan: PlannedItem[]): Change[] {
  return plan.flatMap(({ changes, skipped, current, target }) =>
    (current ?? target) ? changes.filter((change) => !skipped.has(change)) : [],
  );
}

/** The setup once the plan is carried out. */
export function setupAfter(plan: PlannedItem[], setup: Setup): Setup {
  const items = new Map(setup.items);
  for (const { id, kind, target } of plan) {
    if (target) items.set(id, { kind, state: target });
    else items.delete(id);
  }
  return { ...setup, items };
}
