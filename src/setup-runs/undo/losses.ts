import type { Project } from '../../projects/project.entity.js';
import {
  type AnyKind,
  byCreation,
  type ItemKind,
  type Loss,
  type StateOf,
  type Transition,
} from '../items/item-kind.js';
import type { SetupItem } from '../items/setup-item.js';
import { titleOf } from '../words.js';
import { shownState } from './entry-message.js';
import { type PlannedItem, planUndo, type Setup } from './plan/plan-undo.js';

export async function findLosses(project: Project, plan: PlannedItem[], before: Setup, after: Setup): Promise<Loss[]> {
  if (!plan.some(({ isWritten }) => isWritten)) return [];
  const losses = beyondRedo(plan, before, after);
  const transition: Transition = {
    project,
    before: (kind) => statesOf(kind, before),
    after: (kind) => statesOf(kind, after),
  };
  for (const kind of before.kinds) losses.push(...((await kind.losses?.(transition)) ?? []));
  return losses;
}

function statesOf<Item extends SetupItem>(kind: ItemKind<Item>, { items }: Setup): StateOf<Item>[] {
  const states = [...items.values()].filter((item) => item.kind.name === kind.name).map(({ state }) => state);
  return states.sort(byCreation) as StateOf<Item>[];
}

/** In a project that is above a limit, a redo cannot bring back all that the undo deletes. Planning that redo tells. */
function beyondRedo(plan: PlannedItem[], before: Setup, after: Setup): Loss[] {
  const isAboveLimit = (kind: AnyKind): boolean =>
    !!kind.limit && [...before.items.values()].filter((item) => item.kind === kind).length > before.limits[kind.limit];
  if (!before.kinds.some(isAboveLimit)) return [];

  const writes = plan
    .filter(({ isWritten }) => isWritten)
    .map(({ id, kind, current, target }) => ({ kind: kind.name, itemId: id, before: current, after: target }));
  return planUndo(writes, after)
    .filter(({ current, target }) => !current && !target)
    .map((item) => ({
      kind: item.kind.name,
      itemId: item.id,
      message:
        `A redo could not bring back the ${titleOf(item.kind, shownState(item))}, because the project is above ` +
        (item.reason === 'plan_limit' ? `its limit of ${item.kind.noun}s.` : 'the limit for something that it needs.'),
    }));
}
