import type { Type } from '@nestjs/common';
import { isDeepStrictEqual } from 'node:util';
import type { Limits, Project } from '../../projects/project.entity.js';
import type { SetupItem } from './setup-item.js';

/** What a feature adds to the columns that all items have. */
export type FieldsOf<Item extends SetupItem> = Omit<Item, keyof SetupItem>;

/** An item as the API shows it and as a change records it: everything but the bookkeeping. */
export type StateOf<Item extends SetupItem> = { id: string; createdAt: string } & FieldsOf<Item>;

export interface Reference {
  kind: string;
  id: string;
}

export interface Loss {
  kind: string;
  itemId: string;
  days?: number;
  message: string;
}

/** A project's items of any kind as they are now, and as an undo is about to leave them. */
export interface Transition {
  project: Project;
  before<Item extends SetupItem>(kind: ItemKind<Item>): StateOf<Item>[];
  after<Item extends SetupItem>(kind: ItemKind<Item>): StateOf<Item>[];
}

type FieldName<Item extends SetupItem> = keyof FieldsOf<Item> & string;

/** All that recording and undo know about one kind of item. See docs/adding-an-undoable-kind.md. */
export interface ItemKind<Item extends SetupItem> {
  name: string;
  /** As a person would say it, in lower case. */
  noun: string;
  entity: Type<Item>;
  /** Above the rank of every kind that it refers to. */
  rank: number;
  limit?: keyof Limits;
  /** Fields that count as someone's work, so that an edit to them stops an undo. */
  definition: FieldName<Item>[];
  /** Fields that are recorded and put back, but never stop an undo. */
  layout?: FieldName<Item>[];
  /** Fields that are set once. */
  fixed?: FieldName<Item>[];
  /** The fixed field with the id of the item that this one is a part of. */
  parent?: FieldName<Item>;
  /** For items that exist before their row does: the definition that a missing row stands for. */
  initial?: Partial<FieldsOf<Item>>;
  references?: { [Field in FieldName<Item>]?: (value: FieldsOf<Item>[Field]) => Reference[] };
  /** How to say a field's value, if it is not plain text. */
  words?: { [Field in FieldName<Item>]?: (value: FieldsOf<Item>[Field], nameOf: NameOf) => string };
  nameOf(item: FieldsOf<Item>): string;
  /** What an undo loses besides the items themselves. It is asked before the undo writes. */
  losses?(transition: Transition): Promise<Loss[]>;
}

/** The name of an item that another one refers to. */
export type NameOf = (id: string) => string;

type AnyItem = SetupItem & Record<string, unknown>;

/** A kind whose fields are known only by name, which is how the engine sees all of them. */
export type AnyKind = ItemKind<AnyItem>;
export type ItemState = StateOf<AnyItem>;

export const anyKind = <Item extends SetupItem>(kind: ItemKind<Item>): AnyKind => kind as unknown as AnyKind;

export const recordedFields = (kind: AnyKind): string[] => [
  ...(kind.fixed ?? []),
  ...kind.definition,
  ...(kind.layout ?? []),
];

export function stateOf<Item extends SetupItem>(kind: ItemKind<Item>, item: Item): StateOf<Item> {
  const state: ItemState = { id: item.id, createdAt: item.createdAt.toISOString() };
  for (const field of recordedFields(anyKind(kind))) state[field] = (item as AnyItem)[field];
  return state as StateOf<Item>;
}

type Fields = Record<string, unknown>;

export const differingFields = (fields: string[], one: Fields, other: Fields): string[] =>
  fields.filter((field) => !isDeepStrictEqual(one[field], other[field]));

export function referencesOf(kind: AnyKind, item: Fields): (Reference & { field: string })[] {
  return Object.entries(kind.references ?? {}).flatMap(([field, find]) =>
    item[field] === undefined ? [] : (find?.(item[field]) ?? []).map((reference) => ({ ...reference, field })),
  );
}

export const byCreation = (one: ItemState, other: ItemState): number =>
  one.createdAt + one.id < other.createdAt + other.id ? -1 : 1;
