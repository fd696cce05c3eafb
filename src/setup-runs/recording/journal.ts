import type { AnyKind, ItemState } from '../items/item-kind.js';
import type { Actor } from './actor.js';

export const JOURNAL = Symbol('journal');

/** What one setup transaction has written so far. The subscriber finds it in continuation-local storage. */
export class Journal {
  /** By item id, in the order of their first writes. */
  readonly written = new Map<string, { kind: AnyKind; before: ItemState | null }>();

  constructor(
    readonly actor: Actor,
    readonly now: Date,
  ) {}

  /** Only the first `before` counts, so that many writes to one item make one change. */
  note(kind: AnyKind, itemId: string, before: ItemState | null): void {
    if (!this.written.has(itemId)) this.written.set(itemId, { kind, before });
  }
}
