import { Check, Column, Entity, ForeignKey, Index, PrimaryGeneratedColumn } from 'typeorm';
import type { ItemState } from '../items/item-kind.js';
import type { Action, Change } from '../recording/change.js';
import { SetupRun } from './setup-run.entity.js';

@Entity()
@Index('setup_change_by_run', ['runId', 'id'])
@Index('setup_change_by_item', ['itemId', 'id'])
@Check(
  'setup_change_shape',
  `(action, before IS NULL, after IS NULL) IN (('create', true, false), ('update', false, false), ('delete', false, true))`,
)
export class SetupChange implements Change {
  /** Drawn under the project's lock, so it gives the one order of a project's changes. */
  @PrimaryGeneratedColumn('identity', { type: 'bigint', generatedIdentity: 'BY DEFAULT' }) id!: string;
  @Column('uuid') @ForeignKey(() => SetupRun, { onDelete: 'CASCADE' }) runId!: string;
  @Column('text') kind!: string;
  @Column('uuid') itemId!: string;
  @Column('text') action!: Action;
  @Column('jsonb', { nullable: true }) before!: ItemState | null;
  @Column('jsonb', { nullable: true }) after!: ItemState | null;
  @Column('timestamptz') createdAt!: Date;
  /** The run that recorded this change's undo. A change is undone at most once. */
  @Column('uuid', { nullable: true }) undoneBy!: string | null;
}

/** For SQL that names the table `c`. */
export const CHANGE_COLUMNS = `
  c.id, c.run_id AS "runId", c.kind, c.item_id AS "itemId", c.action, c.before, c.after,
  c.created_at AS "createdAt", c.undone_by AS "undoneBy"`;
