import { type AnyKind, type ItemState, referencesOf } from '../../items/item-kind.js';
import type { Change } from '../../recording/change.js';
import { type Reason, type Walk, walk } from './walk.js';

export interface Item {
  kind: AnyKind;
  state: ItemState;
}

/** An item with changes to undo. */
export interface Subject {
  id: string;
  kind: AnyKind;
  changes: Change[];
  current: ItemState | null;
  walk: Walk;
}

export interface Settled extends Walk {
  /** The ids of what is missing (`missing_reference`), or of what still needs the item (`in_use`). */
  causes: string[];
}

/**
 * Adjusts the walks so that no reference dangles in the end state. `subjects` come in the order of their kinds,
 * `bystanders` are the project's other items, and the restores in `leftOut` stay absent.
 */
export function settle(subjects: Subject[], bystanders: Map<string, Item>, leftOut: Set<string>): Map<string, Settled> {
  const settled = dropMissingReferences(subjects, bystanders, leftOut);
  keepWhatIsInUse(subjects, bystanders, settled);
  return settled;
}

function dropMissingReferences(
  subjects: Subject[],
  bystanders: Map<string, Item>,
  leftOut: Set<string>,
): Map<string, Settled> {
  const settled = new Map<string, Settled>();
  const available = new Set<string>();

  for (const subject of subjects) {
    const { id, kind, changes, current } = subject;
    const missingFrom = (state: ItemState | null | undefined): ReturnType<typeof referencesOf> =>
      state ? referencesOf(kind, state).filter((to) => !available.has(to.id) && !bystanders.has(to.id)) : [];

    let result = leftOut.has(id) ? leaveAt(null, subject, 'plan_limit') : subject.walk;
    const missing = missingFrom(result.target);
    if (missing.length > 0) {
      result = walk(
        kind,
        changes,
        current,
        missing.map(({ field }) => field),
      );
      if (missingFrom(result.target).length > 0) result = leaveAt(current, subject, 'missing_reference');
    }
    if (result.target ?? (result.lastStood && missingFrom(result.lastStood).length === 0)) available.add(id);
    settled.set(id, { ...result, causes: [...new Set(missing.map((to) => to.id))] });
  }
  return settled;
}

function keepWhatIsInUse(subjects: Subject[], bystanders: Map<string, Item>, settled: Map<string, Settled>): void {
  const users = new Map<string, Set<string>>();
  const noteUses = (kind: AnyKind, state: ItemState): void => {
    for (const { id } of referencesOf(kind, state)) users.set(id, (users.get(id) ?? new Set<string>()).add(state.id));
  };
  for (const { kind, state } of bystanders.values()) noteUses(kind, state);

  // Backwards, so that each item is decided after everything that could refer to it.
  for (const subject of subjects.toReversed()) {
    let result = settled.get(subject.id) as Settled;
    const causes = users.get(subject.id);
    if (causes && result.lastStood) {
      result = { ...leaveAt(result.lastStood, subject, 'in_use'), causes: [...causes] };
      // If it comes back, its delete is undone after all.
      if (!subject.current) result.skipped.delete(subject.changes.at(-1) as Change);
      settled.set(subject.id, result);
    }
    if (result.target) noteUses(subject.kind, result.target);
  }
}

function leaveAt(target: ItemState | null, { changes, walk: { edited } }: Subject, reason: Reason): Walk {
  return { target, edited, skipped: new Map(changes.map((change) => [change, reason])) };
}
