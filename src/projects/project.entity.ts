import { Column, Entity, PrimaryColumn } from 'typeorm';

export const DEFAULT_LIMITS = { rules: 500, funnels: 100, dashboards: 50, widgets: 500, annotations: 1000 };
export type Limits = typeof DEFAULT_LIMITS;

@Entity()
export class Project {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  /** Lower-case host names. Each stands for its subdomains too. */
  @Column('text', { array: true }) domains!: string[];
  @Column('text') timezone!: string;
  @Column('boolean') frozen!: boolean;
  @Column('jsonb') limits!: Limits;
  @Column('text', { array: true }) excludedAddresses!: string[];
  @Column('text', { array: true }) excludedPaths!: string[];
  /** Query keys to keep, besides those that are kept by default. */
  @Column('text', { array: true }) queryKeys!: string[];
  /** Patterns of paths whose numbers are not personal, and so stay. */
  @Column('text', { array: true }) numberedPaths!: string[];
  @Column('timestamptz') createdAt!: Date;
}
