import { ApiProperty, IntersectionType, OmitType } from '@nestjs/swagger';
import { IdField, IntegerField, ObjectField, TextField } from '../../platform/http/fields.js';
import { PageOf } from '../../platform/http/page.js';
import { PartialInput } from '../../platform/http/partial-input.js';
import { ItemDto } from '../../setup-runs/items/item.dto.js';
import { COLUMNS, type Layout } from './layout.js';
import { WidgetQueryDto } from './widget-query.dto.js';

export class LayoutDto implements Layout {
  @IntegerField({ min: 0, max: COLUMNS - 1, example: 0 }) x!: number;
  @IntegerField({ min: 0, max: 1_000_000, example: 0 }) y!: number;
  @IntegerField({ min: 1, max: COLUMNS, example: 6 }) w!: number;
  @IntegerField({ min: 1, max: 100, example: 4 }) h!: number;
}

export class CreateWidgetDto {
  @TextField({ max: 200, example: 'Visitors by day' }) title!: string;

  @ObjectField(WidgetQueryDto, { example: { type: 'stats', metrics: ['visitors'], groupBy: ['day'] } })
  query!: WidgetQueryDto;

  @ObjectField(LayoutDto, { optional: true }) layout?: LayoutDto;
}

export class UpdateWidgetDto extends PartialInput(CreateWidgetDto) {}

class WidgetPlaceDto extends LayoutDto {
  @IdField() widgetId!: string;
}

export class ArrangeWidgetsDto {
  @ObjectField(WidgetPlaceDto, { list: { min: 1, max: 1000 } }) widgets!: WidgetPlaceDto[];
}

export class WidgetDto extends IntersectionType(ItemDto, OmitType(CreateWidgetDto, ['layout'])) {
  @ApiProperty({ format: 'uuid' }) dashboardId!: string;
  @ApiProperty() layout!: LayoutDto;
}

export class WidgetPageDto extends PageOf(WidgetDto) {}
