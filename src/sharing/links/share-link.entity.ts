import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { Person } from '../../auth/people/person.entity.js';
import { Project } from '../../projects/project.entity.js';

@Entity()
@Index('share_link_by_project', ['projectId', 'createdAt', 'id'])
export class ShareLink {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') @ForeignKey(() => Project, { onDelete: 'CASCADE' }) projectId!: string;
  /** Null for the overview. It is no foreign key, so that the link works again when an undo restores its dashboard. */
  @Column('uuid', { nullable: true }) dashboardId!: string | null;
  /** Who created it. */
  @Column('uuid') @ForeignKey(() => Person, { onDelete: 'CASCADE' }) personId!: string;
  @Column('text') name!: string;
  @Column('bytea', { unique: true }) tokenHash!: Buffer;
  @Column('text', { nullable: true }) passwordHash!: string | null;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz', { nullable: true }) lastUsedAt!: Date | null;
}
