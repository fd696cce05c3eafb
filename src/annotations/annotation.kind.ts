import type { ItemKind, StateOf } from '../setup-runs/items/item-kind.js';
import { Annotation } from './annotation.entity.js';

export type AnnotationState = StateOf<Annotation>;

export const ANNOTATION: ItemKind<Annotation> = {
  name: 'annotation',
  noun: 'annotation',
  entity: Annotation,
  rank: 50,
  limit: 'annotations',
  definition: ['day', 'text'],
  nameOf: ({ text }) => text,
};
