import { ApiProperty } from '@nestjs/swagger';

export const LINK_KINDS = ['firstAdmin', 'invitation', 'reset'] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

export class IssuedLinkDto {
  @ApiProperty({ enum: LINK_KINDS }) kind!: LinkKind;
  @ApiProperty({ description: 'Shown only now.', example: 'https://stats.example.com/invitation#…' }) url!: string;
  @ApiProperty() expiresAt!: Date;
}
