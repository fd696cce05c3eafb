import { Column, ForeignKey, PrimaryColumn } from 'typeorm';
import { Project } from '../../projects/project.entity.js';
import type { Actor } from '../recording/actor.js';

/** The columns of every undoable table. */
export abstract class SetupItem {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') @ForeignKey(() => Project, { onDelete: 'CASCADE' }) projectId!: string;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz') updatedAt!: Date;
  @Column('jsonb') updatedBy!: Actor;
}
