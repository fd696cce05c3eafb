import { ApiProperty, IntersectionType } from '@nestjs/swagger';
import { RangeDto } from '../../day-close/range.dto.js';
import { BooleanField, IntegerField, TextField } from '../../platform/http/fields.js';
import { RuleConditionsDto } from '../../rules/rule.dto.js';
import { ReportDto, REVENUE_SCHEMA, type Row, RowsProperty } from '../query/query.dto.js';
import type { Revenue } from '../totals/totals-reader.js';

const NullableText = (example: string | null): PropertyDecorator =>
  ApiProperty({ type: String, nullable: true, example });

export class TopDto {
  @IntegerField({ min: 1, max: 500, default: 10 }) limit: number = 10;
}

export class OverviewQueryDto extends IntersectionType(RangeDto, TopDto) {}

export class ListQueryDto extends RangeDto {
  @IntegerField({ min: 1, max: 500, default: 100 }) limit: number = 100;
  @TextField({
    max: 6,
    optional: true,
    fault: (text) => (/^\d+$/.test(text) ? undefined : 'must be the nextCursor of an earlier page'),
  })
  cursor?: string;
}

export class ClickedElementsQueryDto extends ListQueryDto {
  @BooleanField({ optional: true, description: 'Only clicks that no rule matches.' }) unnamed?: boolean;
  @TextField({ max: 500, optional: true, description: '* is a wildcard.', example: '/products/*' }) path?: string;
}

export class PreviewRuleDto extends IntersectionType(RuleConditionsDto, RangeDto, TopDto) {}

class ListDto extends ReportDto {
  @NullableText(null) nextCursor!: string | null;
}

/** A count is null where imported days do not have it. */
export class SummaryDto {
  @ApiProperty({ type: Number, nullable: true }) visitors!: number | null;
  @ApiProperty({ type: Number, nullable: true }) visits!: number | null;
  @ApiProperty({ type: Number, nullable: true }) pageviews!: number | null;
  @ApiProperty({ type: Number, nullable: true }) bounceRate!: number | null;
  @ApiProperty({ type: Number, nullable: true }) visitSeconds!: number | null;
  @ApiProperty({ type: Number, nullable: true }) clicks!: number | null;
  @ApiProperty({ type: Number, nullable: true }) events!: number | null;
  @ApiProperty({ ...REVENUE_SCHEMA, nullable: true }) revenue!: Revenue | null;
}

export class OverviewDto extends ReportDto {
  @ApiProperty() totals!: SummaryDto;
  @ApiProperty({ description: 'The period before, cut at the same hour if the range ends today.' })
  previous!: SummaryDto;
  @ApiProperty({ enum: ['hour', 'day', 'month'] }) unit!: 'hour' | 'day' | 'month';
  @RowsProperty() series!: Row[];
  @RowsProperty() pages!: Row[];
  @RowsProperty() sources!: Row[];
  @RowsProperty() countries!: Row[];
  @RowsProperty() devices!: Row[];
  @RowsProperty() events!: Row[];
  @ApiProperty({ type: [String], description: 'Faults of the installation that distort the figures.' })
  warnings!: string[];
}

class RealtimeMinuteDto {
  @ApiProperty({ format: 'date-time' }) minute!: string;
  @ApiProperty() visitors!: number;
  @ApiProperty() pageviews!: number;
}

export class RealtimeDto {
  @ApiProperty() visitors!: number;
  @ApiProperty() pageviews!: number;
  @ApiProperty() clicks!: number;
  @ApiProperty() events!: number;
  @ApiProperty({ type: [RealtimeMinuteDto] }) minutes!: RealtimeMinuteDto[];
  @RowsProperty() pages!: Row[];
  @RowsProperty() sources!: Row[];
  @RowsProperty() countries!: Row[];
  @ApiProperty({ type: [String], example: [] }) notes!: string[];
}

class ElementDto {
  @NullableText('button') tag!: string | null;
  @NullableText('Add to cart') text!: string | null;
  @NullableText(null) elementId!: string | null;
  @NullableText(null) href!: string | null;
  @NullableText('main') area!: string | null;
  @NullableText(null) track!: string | null;
}

class NamingRuleDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty() name!: string;
}

export class ClickedElementDto {
  @ApiProperty() element!: ElementDto;
  @ApiProperty() clicks!: number;
  @ApiProperty() visitors!: number;
  @ApiProperty({ type: [String], description: 'The pages with the most of its clicks.' }) paths!: string[];
  @ApiProperty() pageCount!: number;
  @ApiProperty({ type: [NamingRuleDto], description: 'Those that match any of its clicks, oldest first.' })
  rules!: NamingRuleDto[];
}

export class ClickedElementsDto extends ListDto {
  @ApiProperty({ type: [ClickedElementDto] }) items!: ClickedElementDto[];
}

export class RulePreviewDto extends ReportDto {
  @ApiProperty() clicks!: number;
  @ApiProperty() visitors!: number;
  @ApiProperty({ type: [ClickedElementDto], description: 'The most clicked of what it matches.' })
  items!: ClickedElementDto[];
}

class PropertyValueDto {
  @ApiProperty() value!: string;
  @ApiProperty() events!: number;
}

export class EventPropertyDto {
  @ApiProperty({ example: 'plan' }) key!: string;
  @ApiProperty({ type: [PropertyValueDto], description: 'The most frequent ones.' }) values!: PropertyValueDto[];
}

class CustomEventDto {
  @ApiProperty({ example: 'purchase' }) name!: string;
  @ApiProperty() events!: number;
  @ApiProperty() visitors!: number;
  @ApiProperty({ ...REVENUE_SCHEMA, nullable: true }) revenue!: Revenue | null;
  @ApiProperty({ type: [EventPropertyDto] }) properties!: EventPropertyDto[];
}

export class CustomEventsDto extends ListDto {
  @ApiProperty({ type: [CustomEventDto] }) items!: CustomEventDto[];
}
