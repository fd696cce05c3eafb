import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Person } from '../people/person.entity.js';

@Entity()
export class Session {
  @PrimaryColumn('uuid') id!: string;
  @Column('bytea', { unique: true }) tokenHash!: Buffer;
  @Column('uuid') @ForeignKey(() => Person, { onDelete: 'CASCADE' }) personId!: string;
  /** Such as "Firefox on Linux". */
  @Column('text', { nullable: true }) browser!: string | null;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz') lastUsedAt!: Date;
  @Column('timestamptz') expiresAt!: Date;
}
