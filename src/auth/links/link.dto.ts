import { ApiProperty } from '@nestjs/swagger';
import { TextField } from '../../platform/http/fields.js';
import { EmailField, NameField, NewPasswordField } from '../people/person.dto.js';
import { LINK_KINDS, type LinkKind } from './issued-link.dto.js';

export class LinkTokenDto {
  @TextField({ max: 200, description: 'What follows the # in the link.', example: 'the token' }) token!: string;
}

export class AcceptLinkDto extends LinkTokenDto {
  @NewPasswordField() password!: string;
  @NameField() name?: string;
  @EmailField({ optional: true, description: 'For the first admin only.' }) email?: string;
}

export class LinkDto {
  @ApiProperty({ enum: LINK_KINDS }) kind!: LinkKind;
  @ApiProperty({ type: String, nullable: true }) email!: string | null;
  @ApiProperty({ type: String, nullable: true }) name!: string | null;
}
