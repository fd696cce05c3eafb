import { ChoiceField, IdField, ObjectField, TextField, VariantField } from '../../platform/http/fields.js';
import { type Op, OPS } from '../../rules/conditions.js';
import { type Chart, CHARTS, type WidgetQuery } from './widget-query.js';

class WidgetFilterDto {
  @TextField({ max: 100 }) field!: string;
  @ChoiceField(OPS) op!: Op;
  @TextField({ max: 500, nullable: true }) value!: string | null;
}

export const QUERY_VARIANTS = {
  stats: ['metrics', 'groupBy?', 'filters?', 'chart?'],
  funnel: ['funnelId'],
  journeys: ['start?'],
  clickProblems: [],
};

export class WidgetQueryDto {
  @VariantField(QUERY_VARIANTS) type!: WidgetQuery['type'];
  @TextField({ max: 100, list: { min: 1, max: 9 }, optional: true }) metrics?: string[];
  @TextField({ max: 100, list: { max: 9 }, optional: true }) groupBy?: string[];
  @ObjectField(WidgetFilterDto, { list: { max: 20 }, optional: true }) filters?: WidgetFilterDto[];
  @ChoiceField(CHARTS, { optional: true }) chart?: Chart;
  @IdField({ optional: true }) funnelId?: string;
  @TextField({ max: 500, min: 0, optional: true, description: '/path, rule:<id> or event:<name>' }) start?: string;
}
