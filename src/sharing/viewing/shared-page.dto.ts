import { ApiProperty, OmitType, PickType } from '@nestjs/swagger';
import { PasswordField } from '../../auth/people/person.dto.js';
import { WidgetDataDto } from '../../dashboards/data/dashboard-data.dto.js';
import { WidgetQueryDto } from '../../dashboards/widgets/widget-query.dto.js';
import { LayoutDto } from '../../dashboards/widgets/widget.dto.js';

export class UnlockShareDto {
  @PasswordField() password!: string;
}

export class SharePassDto {
  @ApiProperty({ description: 'Send it as X-Share-Pass.' }) pass!: string;
  @ApiProperty() expiresAt!: Date;
}

export class ShareLockDto {
  @ApiProperty({ description: 'It has a password, and no valid pass was sent.' }) locked!: boolean;
}

export class SharedPageDto {
  @ApiProperty({ enum: ['overview', 'dashboard'] }) shows!: 'overview' | 'dashboard';
  @ApiProperty({ example: 'Shop' }) projectName!: string;
  @ApiProperty({ example: 'Europe/Berlin' }) timezone!: string;
}

/** What drawing a widget takes. Its filters and what it refers to are setup, and stay out. */
class SharedQueryDto extends PickType(WidgetQueryDto, ['type', 'metrics', 'groupBy', 'chart']) {}

class SharedErrorDto {
  @ApiProperty() detail!: string;
}

export class SharedWidgetDto extends OmitType(WidgetDataDto, ['error']) {
  @ApiProperty() query!: SharedQueryDto;
  @ApiProperty() layout!: LayoutDto;
  @ApiProperty({ required: false }) error?: SharedErrorDto;
}

export class SharedDashboardDto {
  @ApiProperty({ example: 'Checkout' }) name!: string;
  @ApiProperty({ type: String, nullable: true }) description!: string | null;
  @ApiProperty({ type: [SharedWidgetDto] }) widgets!: SharedWidgetDto[];
}
