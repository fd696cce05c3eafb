import type { AnyKind, ItemState } from '../items/item-kind.js';
import type { PlannedItem, Setup } from './plan/plan-undo.js';

type Likeness = 'name' | 'definition';

/** Tells whether a restored item meets another with its name or definition that was made after it was deleted. */
export function twinFinder(after: Setup): (item: PlannedItem) => Likeness | undefined {
  let newestByKey: Map<string, string> | undefined;

  return ({ kind, current, target, changes }) => {
    if (current || !target) return undefined;
    const newest = (newestByKey ??= indexNewest(after));
    const deletedAt = (changes.at(-1) as { createdAt?: Date }).createdAt?.toISOString() ?? target.createdAt;
    return keysOf(kind, target).find(([, key]) => {
      const other = newest.get(key) ?? '';
      return other >= deletedAt && !other.endsWith(target.id);
    })?.[0];
  };
}

/** For each likeness, the creation time and id of the newest item that has it. */
function indexNewest({ items }: Setup): Map<string, string> {
  const newest = new Map<string, string>();
  for (const { kind, state } of items.values()) {
    const mark = state.createdAt + state.id;
    for (const [, key] of keysOf(kind, state)) if (mark > (newest.get(key) ?? '')) newest.set(key, mark);
  }
  return newest;
}

function keysOf(kind: AnyKind, state: ItemState): [Likeness, string][] {
  const name = kind.nameOf(state);
  const scope = [kind.name, kind.parent && state[kind.parent]];
  const substance = kind.definition.map((field) => state[field]).filter((value) => typeof value === 'object' && value);
  const keys: [Likeness, string][] = [['name', JSON.stringify([scope, name])]];
  if (substance.length > 0) keys.push(['definition', JSON.stringify([scope, substance])]);
  return keys;
}
