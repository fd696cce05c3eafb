import { type AnyKind, differingFields, type ItemState } from '../../items/item-kind.js';
import { type Change, lastStateOf } from '../../recording/change.js';

/** Where several apply, a report gives the first. */
export const REASONS = ['plan_limit', 'missing_reference', 'deleted_since', 'edited_since', 'in_use'] as const;
export type Reason = (typeof REASONS)[number];

/** What undoing one item's changes comes to, before references and limits are settled. */
export interface Walk {
  target: ItemState | null;
  skipped: Map<Change, Reason>;
  /** The definition fields that someone else edited, each with the value that the changes had given it. */
  edited: Map<string, unknown>;
  /** If the walk undid the item's creation: how the item last stood, in case something still needs it. */
  lastStood?: ItemState;
}

/** Walks `changes`, given oldest first, back from the item's current state. Updates to `pinned` fields are skipped. */
export function walk(kind: AnyKind, changes: Change[], current: ItemState | null, pinned: string[] = []): Walk {
  const newest = changes.at(-1) as Change;
  if (!current && newest.after) return deletedBySomeoneElse(changes);

  const walker = new Walker(kind, current, pinned);
  // An undo that restores an item records a create, so one item can have several lives.
  let end = changes.length;
  while (end > 0) {
    const start = Math.max(
      0,
      changes.findLastIndex((change, index) => index < end && !change.before),
    );
    const life = changes.slice(start, end);
    if (life[0]?.before) walker.undoAll(life);
    else walker.undoLife(life);
    end = start;
  }
  const { state: target, skipped, edited } = walker;
  return { target, skipped, edited, lastStood: target ? undefined : (current ?? lastStateOf(newest)) };
}

function deletedBySomeoneElse(changes: Change[]): Walk {
  const moot = changes[0]?.before ? changes : [];
  return { target: null, skipped: new Map(moot.map((change) => [change, 'deleted_since'])), edited: new Map() };
}

class Walker {
  readonly skipped = new Map<Change, Reason>();
  readonly edited = new Map<string, unknown>();
  /** Definition fields whose older changes must be skipped too, and why. */
  private readonly blocked: Map<string, Reason>;

  constructor(
    private readonly kind: AnyKind,
    public state: ItemState | null,
    pinned: string[],
  ) {
    this.blocked = new Map(pinned.map((field) => [field, 'missing_reference']));
  }

  undoAll(changes: Change[]): void {
    for (const change of changes.toReversed()) {
      if (!change.after) this.state ??= change.before;
      else if (!this.state) this.skipped.set(change, 'deleted_since');
      else this.undoUpdate(change, this.state);
    }
  }

  /** `life` starts with the item's creation. */
  undoLife(life: Change[]): void {
    const [create, ...later] = life as [Change, ...Change[]];
    const trial = new Walker(this.kind, this.state, []);
    trial.undoAll(later);
    if (!trial.state) return;
    if (this.skipped.size + trial.skipped.size === 0 && this.differences(trial.state, create.after).length === 0) {
      this.state = null;
      return;
    }

    // The item has been someone else's since the first outside edit.
    const foundAfter = (index: number): ItemState | null => life[index + 1]?.before ?? this.state;
    const gaps = life.map((change, index) => this.differences(change.after, foundAfter(index)));
    const firstGap = gaps.findIndex((fields) => fields.length > 0);
    const staying = firstGap < 0 ? life : life.slice(0, firstGap + 1);

    this.undoAll(life.slice(staying.length));
    for (const change of staying) this.skipped.set(change, 'edited_since');
    for (const [index, fields] of gaps.entries()) {
      for (const field of fields) this.noteEdited(field, life[index]?.after?.[field]);
    }
  }

  private undoUpdate(change: Change, state: ItemState): void {
    const { before, after } = change as { before: ItemState; after: ItemState };
    const changed = this.differences(before, after);
    const edited = differingFields(changed, state, after);
    const inherited = changed.map((field) => this.blocked.get(field)).find(Boolean);

    if (inherited ?? edited.length > 0) {
      const reason = inherited ?? 'edited_since';
      this.skipped.set(change, reason);
      for (const field of edited) if (!this.blocked.has(field)) this.noteEdited(field, after[field]);
      for (const field of changed) if (!this.blocked.has(field)) this.blocked.set(field, reason);
      return;
    }
    const layout = this.kind.layout ?? [];
    const putBack = differingFields(layout, state, after).length === 0 ? [...changed, ...layout] : changed;
    this.state = { ...state, ...Object.fromEntries(putBack.map((field) => [field, before[field]])) };
  }

  private noteEdited(field: string, runValue: unknown): void {
    if (!this.edited.has(field)) this.edited.set(field, runValue);
  }

  private differences(one: ItemState | null, other: ItemState | null): string[] {
    return one && other ? differingFields(this.kind.definition, one, other) : [];
  }
}
