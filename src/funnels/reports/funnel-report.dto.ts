import { ApiProperty, IntersectionType } from '@nestjs/swagger';
import { RangeDto } from '../../day-close/range.dto.js';
import { ChoiceField, IntegerField, TextField } from '../../platform/http/fields.js';
import { FunnelStepsDto } from '../funnel.dto.js';
import type { Split } from './funnel-counts.js';
import { VISIT_SPLITS } from './count-funnels.js';

export class FunnelSplitDto {
  @ChoiceField(['day', ...Object.keys(VISIT_SPLITS)], { optional: true }) groupBy?: Split;
  @IntegerField({ min: 1, max: 500, optional: true }) limit?: number;
}

export class FunnelReportQuery extends IntersectionType(RangeDto, FunnelSplitDto) {
  @TextField({ max: 50, optional: true, description: 'A key from earlierDefinitions.' }) definition?: string;
}

export class PreviewFunnelDto extends IntersectionType(FunnelStepsDto, FunnelSplitDto) {}

export class FunnelStepReportDto {
  @ApiProperty({ example: '/checkout' }) name!: string;
  @ApiProperty({ type: 'integer', example: 120 }) visitors!: number;

  @ApiProperty({ type: 'integer', example: 80, description: 'Visitors who took the step before, but not this one.' })
  dropOff!: number;

  @ApiProperty({ type: Number, nullable: true, example: 0.4, description: 'Their share of the step before.' })
  dropOffRate!: number | null;

  @ApiProperty({ type: Number, nullable: true, example: 0.6, description: "The share of the first step's visitors." })
  conversionRate!: number | null;
}

export class FunnelGroupDto {
  @ApiProperty({ type: String, nullable: true, example: 'Google' }) value!: string | null;
  @ApiProperty({ type: 'integer', isArray: true, example: [200, 120], description: 'By step.' }) visitors!: number[];

  @ApiProperty({ type: Number, nullable: true, example: 0.6, description: 'From the first step to the last.' })
  conversionRate!: number | null;
}

export class EarlierDefinitionDto {
  @ApiProperty({ description: 'Pass it as `definition` to see its report.' }) key!: string;
  @ApiProperty({ type: [String], example: ['/pricing', '/checkout'] }) steps!: string[];
  @ApiProperty({ format: 'date', description: 'When the funnel first had it.' }) firstDay!: string;
  @ApiProperty({ format: 'date-time' }) replacedAt!: string;
}

export class FunnelPreviewDto {
  @ApiProperty({ format: 'date' }) from!: string;
  @ApiProperty({ format: 'date' }) to!: string;
  @ApiProperty({ type: [FunnelStepReportDto] }) steps!: FunnelStepReportDto[];

  @ApiProperty({
    type: [FunnelGroupDto],
    required: false,
    description: 'With `groupBy`: every counted day in order, or the largest `limit` (100) groups.',
  })
  groups?: FunnelGroupDto[];

  @ApiProperty({ description: 'False if some values are counted as "(other)". A note says what that touches.' })
  exact!: boolean;

  @ApiProperty({ type: [String] }) notes!: string[];
}

export class FunnelReportDto extends FunnelPreviewDto {
  @ApiProperty({ type: 'integer', example: 28, description: 'Today included.' }) countedDays!: number;

  @ApiProperty({ type: [String], example: ['2027-01-01'], description: "The range's other days, up to today." })
  missingDays!: string[];

  @ApiProperty({ type: [EarlierDefinitionDto], description: 'The most recently replaced first.' })
  earlierDefinitions!: EarlierDefinitionDto[];
}
