import { ApiProperty } from '@nestjs/swagger';
import { TextField } from '../../platform/http/fields.js';
import { PageOf } from '../../platform/http/page.js';
import { AccountDto, PasswordField, tidyEmail } from '../people/person.dto.js';

export class SignInDto {
  @TextField({ max: 254, canonical: tidyEmail, example: 'admin@example.com' }) email!: string;
  @PasswordField() password!: string;
}

export class SessionDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty({ type: String, nullable: true, example: 'Firefox on Linux' }) browser!: string | null;
  @ApiProperty({ description: 'Whether this request came with it.' }) current!: boolean;
  @ApiProperty() createdAt!: Date;
  @ApiProperty({ description: 'To within five minutes.' }) lastUsedAt!: Date;
  @ApiProperty() expiresAt!: Date;
}

export class SessionPageDto extends PageOf(SessionDto) {}

export class CurrentSessionDto {
  @ApiProperty({ type: AccountDto, nullable: true }) account!: AccountDto | null;
}
