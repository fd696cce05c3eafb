import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { Project } from '../../projects/project.entity.js';
import type { Actor } from '../recording/actor.js';
import type { UndoReportDto } from '../undo/undo.dto.js';

/** `setup` holds a task's writes. The others hold an undo's own writes: `redo` if it undid only `undo` runs. */
export const RUN_TYPES = ['setup', 'undo', 'redo'] as const;
export type RunType = (typeof RUN_TYPES)[number];

@Entity()
@Index('setup_run_by_project', ['projectId', 'createdAt', 'id'])
export class SetupRun {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') @ForeignKey(() => Project, { onDelete: 'CASCADE' }) projectId!: string;
  @Column('text') type!: RunType;
  @Column('text') label!: string;
  @Column('jsonb') actor!: Actor;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz', { nullable: true }) lastChangeAt!: Date | null;
  @Column('integer') changeCount!: number;
  /** The run that recorded this one's undo. Without it, this run is open. */
  @Column('uuid', { nullable: true }) undoneBy!: string | null;
  /** The report of the undo that this run recorded. */
  @Column('json', { nullable: true, select: false }) report!: UndoReportDto | null;
}
