import { Column, Entity, ForeignKey, Index } from 'typeorm';
import { SetupItem } from '../../setup-runs/items/setup-item.js';
import { Dashboard } from '../dashboard.entity.js';
import type { Layout } from './layout.js';
import type { WidgetQuery } from './widget-query.js';

@Entity()
@Index('widget_by_project', ['projectId', 'createdAt', 'id'])
export class Widget extends SetupItem {
  /** Checked at commit, so that an undo may write dashboards and widgets in any order. */
  @Column('uuid')
  @Index('widget_by_dashboard')
  @ForeignKey(() => Dashboard, { deferrable: 'INITIALLY DEFERRED' })
  dashboardId!: string;

  @Column('text') title!: string;
  @Column('jsonb') query!: WidgetQuery;
  @Column('jsonb') layout!: Layout;
}
