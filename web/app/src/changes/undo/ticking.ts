/** Which items of a preview are ticked. The API undoes a dashboard's widgets along with it, so they go together. */
interface Item {
  itemId: string;
  parentId?: string;
}

/** A dashboard is left out for as long as one of its widgets is. */
export function tickedIds(items: Item[], unticked: ReadonlySet<string>): string[] {
  const heldBack = new Set(items.filter(({ itemId }) => unticked.has(itemId)).map(({ parentId }) => parentId));
  return items.map(({ itemId }) => itemId).filter((id) => !unticked.has(id) && !heldBack.has(id));
}

/** The unticked items after a click on one of them, which takes its parts along. */
export function afterTicking(items: Item[], unticked: ReadonlySet<string>, id: string, ticked: boolean): Set<string> {
  const next = new Set(unticked);
  for (const { itemId } of items.filter((item) => item.itemId === id || item.parentId === id)) {
    if (ticked) next.delete(itemId);
    else next.add(itemId);
  }
  return next;
}
