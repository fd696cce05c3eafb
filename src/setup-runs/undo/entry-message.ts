import type { Limits } from '../../projects/project.entity.js';
import { differingFields, type ItemState, type NameOf, recordedFields } from '../items/item-kind.js';
import type { Actor } from '../recording/actor.js';
import { type Change, lastStateOf } from '../recording/change.js';
import { counted, fieldInWords, listed, titleOf } from '../words.js';
import type { PlannedItem } from './plan/plan-undo.js';

export interface Circumstances {
  limits: Limits;
  nameOf: NameOf;
  /** `rule "Buy"`, for an id. */
  titleOf: (id: string) => string;
  lastEditedBy?: Actor;
  laterRunIds?: string[];
  /** What a restored item has in common with one that was made since. */
  twin?: 'name' | 'definition';
}

/** The item under the name that a person sees now or, if it is absent, would see afterwards. */
export const shownState = ({ current, target, changes }: PlannedItem): ItemState =>
  current ?? target ?? lastStateOf(changes.at(-1) as Change);

/** In the present tense, so that a preview and its commit read the same. */
export function entryMessage(item: PlannedItem, circumstances: Circumstances): string {
  const { twin, laterRunIds } = circumstances;
  const sentences = [`The ${titleOf(item.kind, shownState(item))} ${effect(item, circumstances.nameOf)}.`];
  if (item.reason) sentences.push(explanation(item, circumstances));
  if (laterRunIds)
    sentences.push(`In the way: ${counted(laterRunIds.length, 'later run')}, which can be undone with this.`);
  if (twin) sentences.push(`Another ${item.kind.noun} with the same ${twin} has been made since.`);
  return sentences.join(' ');
}

function effect({ kind, current, target, reason, isWritten }: PlannedItem, nameOf: NameOf): string {
  if (!current && !target) return reason ? 'stays deleted' : 'is gone already';
  if (!target) return 'is deleted';
  if (!current) return 'is brought back';
  if (!isWritten) return reason ? 'stays as it is' : 'needs no change';
  const values = differingFields(recordedFields(kind), current, target).map(
    (field) => `${field} (${fieldInWords(kind, field, target[field], nameOf)})`,
  );
  return `gets back its earlier ${listed(values)}`;
}

function explanation({ kind, reason, causes, edited, current }: PlannedItem, circumstances: Circumstances): string {
  const others = listed(causes.map((id) => `the ${circumstances.titleOf(id)}`));
  switch (reason) {
    case 'plan_limit':
      return `There is no room: the project's limit is ${counted(kind.limit ? circumstances.limits[kind.limit] : 0, kind.noun)}.`;
    case 'missing_reference':
      return `Its earlier version needs ${others}, which cannot be there.`;
    case 'deleted_since':
      return 'Someone deleted it since.';
    case 'in_use':
      return `It is still needed by ${others}.`;
    default: {
      const editor =
        current && circumstances.lastEditedBy ? `; the last to edit it was ${circumstances.lastEditedBy.name}` : '';
      return `Someone's edit to its ${listed([...edited.keys()]) || 'definition'} is kept${editor}.`;
    }
  }
}
