import { ApiProperty, ApiPropertyOptional, IntersectionType, PickType } from '@nestjs/swagger';
import { ClickProblemPageDto } from '../../click-problems/click-problem.dto.js';
import { RangeDto } from '../../day-close/range.dto.js';
import { FunnelReportDto } from '../../funnels/reports/funnel-report.dto.js';
import { JourneysDto } from '../../journeys/journey.dto.js';
import { OptionalPageQuery } from '../../platform/http/page.js';
import { ProblemDto } from '../../platform/http/problem.dto.js';
import { QueryResultDto } from '../../stats/query/query.dto.js';
import { CreateWidgetDto } from '../widgets/widget.dto.js';

export class DashboardDataQuery extends IntersectionType(RangeDto, OptionalPageQuery) {}

export class PreviewWidgetDto extends IntersectionType(RangeDto, PickType(CreateWidgetDto, ['query'])) {}

/** It has the one report that its query's type names, or else `error`. */
export class WidgetReportDto {
  @ApiPropertyOptional() stats?: QueryResultDto;
  @ApiPropertyOptional() funnel?: FunnelReportDto;
  @ApiPropertyOptional() journeys?: JourneysDto;
  @ApiPropertyOptional() clickProblems?: ClickProblemPageDto;
  @ApiPropertyOptional({ description: 'Why this widget cannot be answered for the range.' }) error?: ProblemDto;
}

export class WidgetDataDto extends WidgetReportDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty() title!: string;
}

export class DashboardDataDto {
  @ApiProperty({ format: 'date' }) from!: string;
  @ApiProperty({ format: 'date' }) to!: string;
  @ApiProperty({ type: [WidgetDataDto], description: 'Oldest first.' }) widgets!: WidgetDataDto[];
  @ApiProperty({ type: String, nullable: true, description: 'With `limit`: where the next widgets start.' })
  nextCursor!: string | null;
}
