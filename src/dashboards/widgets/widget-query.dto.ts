import { ChoiceField, IdField, TextField, VariantField } from '../../platform/http/fields.js';
import { type FilterDto, FiltersField, GroupByField, MetricsField } from '../../stats/query/query.dto.js';
import type { Metric } from '../../stats/query/question.js';
import { type Chart, CHARTS, type WidgetQuery } from './widget-query.js';

export const QUERY_VARIANTS = {
  stats: ['metrics', 'groupBy?', 'filters?', 'chart?'],
  funnel: ['funnelId'],
  journeys: ['start?'],
  clickProblems: [],
};

export class WidgetQueryDto {
  @VariantField(QUERY_VARIANTS) type!: WidgetQuery['type'];
  @MetricsField({ optional: true }) metrics?: Metric[];
  @GroupByField() groupBy?: string[];
  @FiltersField() filters?: FilterDto[];
  @ChoiceField(CHARTS, { optional: true }) chart?: Chart;
  @IdField({ optional: true }) funnelId?: string;
  @TextField({ max: 500, min: 0, optional: true, description: '/path, rule:<id> or event:<name>' }) start?: string;
}
