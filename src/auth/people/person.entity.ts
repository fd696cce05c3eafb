import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity()
export class Person {
  @PrimaryColumn('uuid') id!: string;
  /** In lower case. */
  @Column('text', { unique: true }) email!: string;
  @Column('text') name!: string;
  /** `null` until they accept their invitation. */
  @Column('text', { nullable: true }) passwordHash!: string | null;
  @Column('boolean') isAdmin!: boolean;
  @Column('timestamptz') createdAt!: Date;
}
