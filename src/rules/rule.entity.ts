import { Column, Entity, Index } from 'typeorm';
import { SetupItem } from '../setup-runs/items/setup-item.js';
import type { Condition } from './conditions.js';

/** Names the clicks that meet all of its conditions. It applies at reading time, so to past clicks too. */
@Entity()
@Index('rule_by_project', ['projectId', 'createdAt', 'id'])
export class Rule extends SetupItem {
  @Column('text') name!: string;
  @Column('jsonb') conditions!: Condition[];
}
