import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Person } from '../people/person.entity.js';

export const CONNECTION_ACCESS = ['read', 'write', 'ingest'] as const;
export type ConnectionAccess = (typeof CONNECTION_ACCESS)[number];

/** What a person lets a program do in their name. */
@Entity()
export class Connection {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') @ForeignKey(() => Person, { onDelete: 'CASCADE' }) personId!: string;
  @Column('text') name!: string;
  @Column('text') access!: ConnectionAccess;
  @Column('uuid', { array: true }) projectIds!: string[];
  /** Of an API key. The tokens of an OAuth connection come and go, and are kept apart. */
  @Column('bytea', { unique: true, nullable: true }) tokenHash!: Buffer | null;
  /** The name of the OAuth client, if it is one. */
  @Column('text', { nullable: true }) client!: string | null;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz', { nullable: true }) lastUsedAt!: Date | null;
}
