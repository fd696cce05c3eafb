import type { AnyKind, ItemState } from '../items/item-kind.js';
import type { ItemRow } from '../items/item-reader.js';
import type { Actor } from './actor.js';

export const JOURNAL = Symbol('journal');

/** What one setup transaction has written so far. The subscriber finds it in continuation-local storage. */
export class Journal {
  /** By item id, in the order of their first writes. */
  readonly written = new Map<string, { kind: AnyKind; before: ItemState | null }>();
  /** The rows read since their last write, by id. Under the project's lock nobody else can change them. */
  readonly read = new Map<string, { kind: string; row: ItemRow }>();

  constructor(
    readonly actor: Actor,
    readonly now: Date,
  ) {}

  /** Only the first `before` counts, so that many writes to one item make one change. */
  note(kind: AnyKind, itemId: string, before: ItemState | null): void {
    this.read.delete(itemId);
    if (!this.written.has(itemId)) this.written.set(itemId, { kind, before });
  }
}
