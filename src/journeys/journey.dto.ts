import { ApiProperty } from '@nestjs/swagger';
import { RangeDto } from '../day-close/range.dto.js';
import { IntegerField, TextField } from '../platform/http/fields.js';
import { MOST_STEPS } from './windows.js';

export class JourneysQuery extends RangeDto {
  @TextField({ max: 500, min: 0, optional: true, description: '/path, rule:<id> or event:<name>' }) start?: string;
  @TextField({ max: 500, min: 0, optional: true, description: 'Instead of start.' }) end?: string;
  @IntegerField({ min: 1, max: MOST_STEPS, optional: true }) steps?: number;
  @IntegerField({ min: 1, max: 500, optional: true }) limit?: number;
}

export class JourneyStepDto {
  @ApiProperty({ enum: ['page', 'rule', 'click', 'event'], description: 'A `click` is one that no rule names.' })
  type!: 'page' | 'rule' | 'click' | 'event';

  @ApiProperty({ example: '/pricing' }) name!: string;
  @ApiProperty({ format: 'uuid', required: false }) ruleId?: string;
}

export class JourneyDto {
  @ApiProperty({ type: [JourneyStepDto], description: 'In order. Fewer than asked for where the visit had no more.' })
  steps!: JourneyStepDto[];

  @ApiProperty({ type: 'integer', example: 42 }) visits!: number;
}

export class JourneysDto {
  @ApiProperty({ format: 'date' }) from!: string;
  @ApiProperty({ format: 'date' }) to!: string;
  @ApiProperty({ type: [JourneyDto], description: 'The `limit` (100) most taken.' }) items!: JourneyDto[];

  @ApiProperty({ type: 'integer', example: 310, description: 'Of all journeys, listed or not.' })
  totalVisits!: number;

  @ApiProperty() exact!: boolean;
  @ApiProperty({ type: [String] }) notes!: string[];
}
