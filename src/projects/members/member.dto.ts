import { ApiProperty, OmitType } from '@nestjs/swagger';
import { IssuedLinkDto } from '../../auth/links/issued-link.dto.js';
import { EmailField, PersonDto } from '../../auth/people/person.dto.js';
import { ChoiceField } from '../../platform/http/fields.js';
import { PageOf } from '../../platform/http/page.js';
import { type Role, ROLES } from './member.entity.js';

export class UpdateMemberDto {
  @ChoiceField(ROLES, { example: 'editor' }) role!: Role;
}

export class AddMemberDto extends UpdateMemberDto {
  @EmailField() email!: string;
}

/** A person with their role in one project. */
export class MemberDto extends OmitType(PersonDto, ['createdAt']) {
  @ApiProperty({ enum: ROLES }) role!: Role;
}

export class AddedMemberDto extends MemberDto {
  @ApiProperty({ type: IssuedLinkDto, nullable: true, description: 'If they had no account.' })
  invitation!: IssuedLinkDto | null;
}

export class MemberPageDto extends PageOf(MemberDto) {}
