import { ApiProperty } from '@nestjs/swagger';
import { RangeDto } from '../../day-close/range.dto.js';
import {
  BooleanField,
  ChoiceField,
  type FieldOptions,
  IntegerField,
  ObjectField,
  TextField,
} from '../../platform/http/fields.js';
import { type Op, OPS } from '../../rules/conditions.js';
import type { Revenue } from '../totals/totals-reader.js';
import { DIMENSIONS, type Filter, isProp, type Metric, METRICS, type Question } from './question.js';

export const MOST_ROWS = 20_000;

const DimensionField = (options: FieldOptions): PropertyDecorator =>
  TextField({
    max: 300,
    fault: (text) =>
      DIMENSIONS.includes(text) || isProp(text) ? undefined : `must be prop:<key> or one of ${DIMENSIONS.join(', ')}`,
    ...options,
  });

export class FilterDto implements Filter {
  @DimensionField({ example: 'country' }) field!: string;
  @ChoiceField(OPS, { example: 'equals' }) op!: Op;
  // Kept as given, so that any value of a report finds its rows again.
  @TextField({ min: 0, max: 4000, nullable: true, canonical: (text) => text, example: 'DE' }) value!: string | null;
}

export const MetricsField = (options: FieldOptions = {}): PropertyDecorator =>
  ChoiceField(METRICS, { list: { min: 1, max: 20 }, example: ['visitors', 'pageviews'], ...options });

export const GroupByField = (options: FieldOptions = {}): PropertyDecorator =>
  DimensionField({ list: { max: 20 }, optional: true, example: ['path'], ...options });

export const FiltersField = (): PropertyDecorator => ObjectField(FilterDto, { list: { max: 20 }, optional: true });

export class QueryDto extends RangeDto implements Question {
  @MetricsField() metrics!: Metric[];
  @GroupByField({ description: `${DIMENSIONS.join(', ')}, prop:<key>` }) groupBy?: string[];
  @FiltersField() filters?: FilterDto[];
  @BooleanField({ optional: true, description: 'Adds the period before.' }) compare?: boolean;
  @IntegerField({ min: 1, max: MOST_ROWS, optional: true }) limit?: number;
}

export type Row = Record<string, string | number | Revenue | null>;

export const REVENUE_SCHEMA = { type: 'object', additionalProperties: { type: 'string' } } as const;

export const RowsProperty = (): PropertyDecorator =>
  ApiProperty({
    description: 'Each has the dimensions and metrics asked for. `revenue` maps currencies to exact decimals.',
    type: 'array',
    items: {
      type: 'object',
      additionalProperties: { nullable: true, oneOf: [{ type: 'string' }, { type: 'number' }, REVENUE_SCHEMA] },
    },
    example: [{ path: '/pricing', visitors: 120, pageviews: 180 }],
  });

export class ReportDto {
  @ApiProperty({ format: 'date' }) from!: string;
  @ApiProperty({ format: 'date' }) to!: string;
  @ApiProperty({ description: 'If false, a note says why.' }) exact!: boolean;
  @ApiProperty({ type: [String], example: [] }) notes!: string[];

  @ApiProperty({
    required: false,
    description: 'Figures may be too high. Without it, an inexact report only lacks days.',
  })
  upperBounds?: boolean;
}

export class PeriodDto extends ReportDto {
  @RowsProperty() rows!: Row[];
  @ApiProperty({ description: 'There are more rows than `limit`.' }) truncated!: boolean;

  @ApiProperty({
    format: 'date',
    required: false,
    description: "The project's first day with traffic, if a series or a compared period starts before it.",
  })
  firstDay?: string;
}

class PreviousPeriodDto extends PeriodDto {
  @ApiProperty({
    type: String,
    format: 'date-time',
    nullable: true,
    description: 'The last hour counted, if it was cut.',
  })
  lastHour!: string | null;
}

export class QueryResultDto extends PeriodDto {
  @ApiProperty({
    type: PreviousPeriodDto,
    required: false,
    nullable: true,
    description: 'With `compare`, if it is kept.',
  })
  previous?: PreviousPeriodDto | null;

  @ApiProperty({ type: Object, additionalProperties: { type: 'string' }, required: false, description: 'By rule id.' })
  ruleNames?: Record<string, string>;
}
