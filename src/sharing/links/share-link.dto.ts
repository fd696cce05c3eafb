import { ApiProperty } from '@nestjs/swagger';
import { IdField, TextField } from '../../platform/http/fields.js';
import { PageOf } from '../../platform/http/page.js';
import { MIN_PASSWORD_LENGTH } from '../../platform/settings.js';

const SHARE_STATUSES = ['active', 'dashboardDeleted', 'creatorLostAccess'] as const;
type ShareStatus = (typeof SHARE_STATUSES)[number];

export class CreateShareLinkDto {
  @TextField({ max: 100, description: 'Whom it is for. Its readers do not see this.', example: 'Marketing wiki' })
  name!: string;

  @IdField({ optional: true, description: 'Without it, the link shows the overview.' }) dashboardId?: string;

  @TextField({ min: MIN_PASSWORD_LENGTH, max: 1000, optional: true, canonical: (text) => text }) password?: string;
}

export class ShareLinkDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty({ example: 'Marketing wiki' }) name!: string;
  @ApiProperty({ type: String, format: 'uuid', nullable: true }) dashboardId!: string | null;
  @ApiProperty() hasPassword!: boolean;

  @ApiProperty({ enum: SHARE_STATUSES, description: 'A link that is not active works again once the cause is gone.' })
  status!: ShareStatus;

  @ApiProperty({ example: 'Shop editor' }) createdBy!: string;
  @ApiProperty() createdAt!: Date;
  @ApiProperty({ type: Date, nullable: true }) lastUsedAt!: Date | null;
}

export class ShareLinkPageDto extends PageOf(ShareLinkDto) {}

export class NewShareLinkDto extends ShareLinkDto {
  @ApiProperty({ description: 'Shown only now.', example: 'https://stats.example.com/share#…' }) url!: string;
}
