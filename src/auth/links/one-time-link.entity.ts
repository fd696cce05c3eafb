import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Person } from '../people/person.entity.js';

/** Lets whoever holds it choose a person's password, once. */
@Entity()
export class OneTimeLink {
  @PrimaryColumn('bytea') tokenHash!: Buffer;
  /** `null` in a link that creates the first admin. */
  @Column('uuid', { nullable: true }) @ForeignKey(() => Person, { onDelete: 'CASCADE' }) personId!: string | null;
  /** The admin who asked for it; `null` if it came from the command line. */
  @Column('uuid', { nullable: true }) @ForeignKey(() => Person, { onDelete: 'CASCADE' }) issuerId!: string | null;
  @Column('timestamptz') expiresAt!: Date;
}
