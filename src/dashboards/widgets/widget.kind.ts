import type { ItemKind, StateOf } from '../../setup-runs/items/item-kind.js';
import { DASHBOARD } from '../dashboard.kind.js';
import { layoutInWords } from './layout.js';
import { queryInWords, referencesOfQuery } from './widget-query.js';
import { Widget } from './widget.entity.js';

export type WidgetState = StateOf<Widget>;

export const WIDGET: ItemKind<Widget> = {
  name: 'widget',
  noun: 'widget',
  entity: Widget,
  rank: 40,
  limit: 'widgets',
  definition: ['title', 'query'],
  layout: ['layout'],
  fixed: ['dashboardId'],
  parent: 'dashboardId',
  references: { dashboardId: (id) => [{ kind: DASHBOARD.name, id }], query: referencesOfQuery },
  words: { query: queryInWords, layout: layoutInWords },
  nameOf: ({ title }) => title,
};
