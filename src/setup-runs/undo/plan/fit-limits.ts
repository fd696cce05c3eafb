import type { Limits } from '../../../projects/project.entity.js';
import { type AnyKind, byCreation, type ItemState, referencesOf } from '../../items/item-kind.js';
import { type Item, settle, type Settled, type Subject } from './settle.js';

interface EndState {
  settled: Map<string, Settled>;
  /** How many more items each kind could take; negative if it has restores and is above its limit. */
  room: Map<AnyKind, number>;
}

/** Settles the end state, leaving out the newest restores of each kind that would end above its limit. */
export function fitLimits(subjects: Subject[], bystanders: Map<string, Item>, limits: Limits): Map<string, Settled> {
  const leftOut = new Map<string, Item>();
  const settleNow = (): EndState => {
    const settled = settle(subjects, bystanders, new Set(leftOut.keys()));
    return { settled, room: roomPerKind(subjects, bystanders, settled, limits) };
  };
  const overfull = ({ room }: EndState): AnyKind | undefined => [...room].find(([, free]) => free < 0)?.[0];

  let end = settleNow();
  if (!overfull(end)) return end.settled;
  const entangled = findEntangled(subjects);

  for (let kind = overfull(end); kind; kind = overfull(end)) {
    const restores = subjects
      .filter((subject) => subject.kind === kind && !subject.current)
      .flatMap(({ id }) => end.settled.get(id)?.target ?? []);
    for (const state of restores.sort(byCreation).slice(end.room.get(kind)).reverse()) {
      leftOut.set(state.id, { kind, state });
      if (entangled.has(state.id)) break;
    }
    end = settleNow();
  }

  for (const item of [...leftOut.values()].sort((one, other) => byCreation(one.state, other.state))) {
    const { id } = item.state;
    if (!entangled.has(id) && end.room.get(item.kind) === 0) continue;
    leftOut.delete(id);
    const trial = settleNow();
    if (overfull(trial)) leftOut.set(id, item);
    else end = trial;
  }
  return end.settled;
}

function roomPerKind(
  subjects: Subject[],
  bystanders: Map<string, Item>,
  settled: Map<string, Settled>,
  limits: Limits,
): Map<AnyKind, number> {
  const present = subjects.filter(({ id }) => settled.get(id)?.target);
  const room = new Map<AnyKind, number>();
  for (const { kind } of subjects) if (kind.limit) room.set(kind, limits[kind.limit]);
  for (const { kind } of [...present, ...bystanders.values()]) {
    const free = room.get(kind);
    if (free !== undefined) room.set(kind, free - 1);
  }
  const withRestores = new Set(present.filter(({ current }) => !current).map(({ kind }) => kind));
  for (const [kind, free] of room) if (free < 0 && !withRestores.has(kind)) room.set(kind, 0);
  return room;
}

/** The items whose absence can change another's fate. Leaving out any other frees one place and needs no new settling. */
function findEntangled(subjects: Subject[]): Set<string> {
  const keepable = new Set(subjects.filter(({ walk }) => walk.lastStood).map(({ id }) => id));
  const entangled = new Set<string>();
  for (const { id, kind, changes } of subjects) {
    const states = changes.flatMap(({ before, after }) => [before, after]).filter((state) => state !== null);
    for (const reference of states.flatMap((state: ItemState) => referencesOf(kind, state))) {
      entangled.add(reference.id);
      if (keepable.has(reference.id)) entangled.add(id);
    }
  }
  return entangled;
}
