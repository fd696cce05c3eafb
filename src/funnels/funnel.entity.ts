import { Column, Entity, Index } from 'typeorm';
import { SetupItem } from '../setup-runs/items/setup-item.js';
import type { Step } from './steps.js';

@Entity()
@Index('funnel_by_project', ['projectId', 'createdAt', 'id'])
export class Funnel extends SetupItem {
  @Column('text') name!: string;
  @Column('jsonb') steps!: Step[];
}
