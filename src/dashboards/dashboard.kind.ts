import type { ItemKind, StateOf } from '../setup-runs/items/item-kind.js';
import { Dashboard } from './dashboard.entity.js';

export type DashboardState = StateOf<Dashboard>;

export const DASHBOARD: ItemKind<Dashboard> = {
  name: 'dashboard',
  noun: 'dashboard',
  entity: Dashboard,
  rank: 20,
  limit: 'dashboards',
  definition: ['name', 'description'],
  nameOf: ({ name }) => name,
};
