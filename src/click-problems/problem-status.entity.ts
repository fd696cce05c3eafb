import { Column, Entity, Index } from 'typeorm';
import type { Day } from '../day-close/calendar.js';
import { SetupItem } from '../setup-runs/items/setup-item.js';

export const STATUSES = ['open', 'fixed', 'ignored'] as const;
export type Status = (typeof STATUSES)[number];

/** What people decided about a click problem, under the problem's id. A problem without a row is open. */
@Entity('click_problem_status')
@Index('click_problem_status_by_project', ['projectId', 'createdAt', 'id'])
export class ProblemStatus extends SetupItem {
  @Column('text') name!: string;
  @Column('text') status!: Status;
  @Column('text', { nullable: true }) note!: string | null;
  /** Any click beyond these reopens it. A count stands in for the time, which closed days do not keep. */
  @Column('jsonb', { nullable: true }) fixed!: { day: Day; clicksThatDay: number } | null;
}
