import { ApiProperty, IntersectionType } from '@nestjs/swagger';
import { TextField } from '../platform/http/fields.js';
import { PageOf } from '../platform/http/page.js';
import { PartialInput } from '../platform/http/partial-input.js';
import { ItemDto } from '../setup-runs/items/item.dto.js';
import { WidgetDto } from './widgets/widget.dto.js';

export class CreateDashboardDto {
  @TextField({ max: 200, example: 'Checkout' }) name!: string;

  @TextField({ max: 1000, min: 0, optional: true, nullable: true, example: 'From product page to purchase' })
  description?: string | null;
}

export class UpdateDashboardDto extends PartialInput(CreateDashboardDto) {}

export class DashboardDto extends IntersectionType(ItemDto, CreateDashboardDto) {}

export class DashboardPageDto extends PageOf(DashboardDto) {}

export class DashboardDetailsDto extends DashboardDto {
  @ApiProperty({ type: [WidgetDto], description: 'Oldest first.' }) widgets!: WidgetDto[];
  @ApiProperty({ type: String, nullable: true, description: 'With `limit`: where the next widgets start.' })
  nextCursor!: string | null;
}
