import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { Project } from '../projects/project.entity.js';
import type { ImportStatus, ImportSummaryDto } from './import.dto.js';

@Entity()
@Index('history_import_by_project', ['projectId', 'createdAt', 'id'])
export class HistoryImport {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') @ForeignKey(() => Project, { onDelete: 'CASCADE' }) projectId!: string;
  @Column('timestamptz') createdAt!: Date;
  /** When the process that runs it last said so. */
  @Column('timestamptz') aliveAt!: Date;
  @Column('text', { array: true }) fileNames!: string[];
  @Column('boolean') dryRun!: boolean;
  @Column('text') status!: ImportStatus;
  @Column('real') progress!: number;
  @Column('text', { nullable: true }) error!: string | null;
  @Column('jsonb', { nullable: true }) summary!: ImportSummaryDto | null;
}
