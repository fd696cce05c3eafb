import { Column, Entity, Index } from 'typeorm';
import { SetupItem } from '../setup-runs/items/setup-item.js';

/** A note on a day, shown on charts. */
@Entity()
@Index('annotation_by_project', ['projectId', 'createdAt', 'id'])
export class Annotation extends SetupItem {
  @Column('date') day!: string;
  @Column('text') text!: string;
}
