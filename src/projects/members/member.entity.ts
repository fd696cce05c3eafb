import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Person } from '../../auth/people/person.entity.js';
import { Project } from '../project.entity.js';

/** From least to most. */
export const ROLES = ['viewer', 'editor', 'owner'] as const;
export type Role = (typeof ROLES)[number];

@Entity()
export class Member {
  @PrimaryColumn('uuid') @ForeignKey(() => Project, { onDelete: 'CASCADE' }) projectId!: string;
  @PrimaryColumn('uuid') @ForeignKey(() => Person, { onDelete: 'CASCADE' }) personId!: string;
  @Column('text') role!: Role;
}
