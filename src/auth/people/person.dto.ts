import { ApiProperty } from '@nestjs/swagger';
import { isEmail } from 'class-validator';
import { BooleanField, type FieldOptions, TextField, tidyText } from '../../platform/http/fields.js';
import { PageOf } from '../../platform/http/page.js';
import { MIN_PASSWORD_LENGTH } from '../../platform/settings.js';
import { IssuedLinkDto } from '../links/issued-link.dto.js';
import type { Person } from './person.entity.js';

export const tidyEmail = (text: string): string => tidyText(text).toLowerCase();

export const EmailField = (options: FieldOptions = {}): PropertyDecorator =>
  TextField({
    max: 254,
    example: 'editor@example.com',
    canonical: tidyEmail,
    fault: (text) => (isEmail(text, { require_tld: false }) ? undefined : 'must be an email address'),
    ...options,
  });

export const NameField = (): PropertyDecorator => TextField({ max: 100, optional: true, example: 'Shop editor' });

export const PasswordField = (min = 1): PropertyDecorator =>
  TextField({ min, max: 1000, canonical: (text) => text, example: 'your password' });

export const NewPasswordField = (): PropertyDecorator => PasswordField(MIN_PASSWORD_LENGTH);

export class InvitePersonDto {
  @EmailField() email!: string;
  @NameField() name?: string;
  @BooleanField({ default: false }) isAdmin: boolean = false;
}

export class UpdateAccountDto {
  @NameField() name?: string;
}

export class UpdatePersonDto extends UpdateAccountDto {
  @EmailField({ optional: true }) email?: string;
  @BooleanField({ optional: true, example: false }) isAdmin?: boolean;
}

export class ChangePasswordDto {
  @PasswordField() currentPassword!: string;
  @NewPasswordField() newPassword!: string;
}

export class PersonNameDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty({ example: 'editor@example.com' }) email!: string;
  @ApiProperty({ example: 'Shop editor' }) name!: string;
}

export class AccountDto extends PersonNameDto {
  @ApiProperty({ description: 'An instance admin manages people and limits, and owns every project.' })
  isAdmin!: boolean;
}

const PERSON_STATUSES = ['invited', 'active'] as const;
type PersonStatus = (typeof PERSON_STATUSES)[number];

export class PersonDto extends AccountDto {
  @ApiProperty({ enum: PERSON_STATUSES, description: '`invited` until they choose a password.' }) status!: PersonStatus;
  @ApiProperty() createdAt!: Date;
}

export class InvitedPersonDto extends PersonDto {
  @ApiProperty() invitation!: IssuedLinkDto;
}

export class PersonPageDto extends PageOf(PersonDto) {}

export const toAccountDto = ({ id, email, name, isAdmin }: AccountDto): AccountDto => ({ id, email, name, isAdmin });

export const toPersonDto = (person: Person): PersonDto => ({
  ...toAccountDto(person),
  status: person.passwordHash ? 'active' : 'invited',
  createdAt: person.createdAt,
});
