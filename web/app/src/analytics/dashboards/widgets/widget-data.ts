import type { Schemas } from '../../../api/client.js';

export type WidgetQuery = Schemas['WidgetQueryDto'];

/** What showing a widget takes. */
export type Widget = Pick<Schemas['WidgetDto'], 'id' | 'title' | 'query' | 'layout'>;

/** The one report that a widget's query asks for, or why there is none. */
export type WidgetData = Omit<Schemas['WidgetDataDto'], 'id' | 'title' | 'error'> & { error?: { detail: string } };
