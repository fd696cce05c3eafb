import type { ItemState } from '../items/item-kind.js';

export const ACTIONS = ['create', 'update', 'delete'] as const;
export type Action = (typeof ACTIONS)[number];

/** One item's whole state before and after one write. */
export interface Change {
  kind: string;
  itemId: string;
  before: ItemState | null;
  after: ItemState | null;
}

export const actionOf = ({ before, after }: Change): Action => (!before ? 'create' : after ? 'update' : 'delete');

/** The item as the change left it or, if it deleted the item, as it found it. */
export const lastStateOf = ({ before, after }: Change): ItemState => (after ?? before) as ItemState;
