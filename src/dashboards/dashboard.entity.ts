import { Column, Entity, Index } from 'typeorm';
import { SetupItem } from '../setup-runs/items/setup-item.js';

@Entity()
@Index('dashboard_by_project', ['projectId', 'createdAt', 'id'])
export class Dashboard extends SetupItem {
  @Column('text') name!: string;
  @Column('text', { nullable: true }) description!: string | null;
}
