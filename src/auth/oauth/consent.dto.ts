import { ApiProperty } from '@nestjs/swagger';
import { ChoiceField } from '../../platform/http/fields.js';
import { ProjectIdsField } from '../connections/connection.dto.js';
import { OAUTH_SCOPES, type OAuthAccess } from './scopes.js';

export class ConsentRequestDto {
  @ApiProperty({ description: 'What the client calls itself.', example: 'Claude' }) client!: string;

  @ApiProperty({
    type: String,
    nullable: true,
    description: "The host that publishes the client's metadata. Without one, nothing vouches for the name.",
    example: 'claude.ai',
  })
  publisher!: string | null;

  @ApiProperty({ description: 'The host that the browser returns to.', example: 'claude.ai' }) returnsTo!: string;
  @ApiProperty({ description: "Whether that is a program on the person's computer." }) returnsLocally!: boolean;
  @ApiProperty({ enum: OAUTH_SCOPES, description: 'The most that may be granted.' }) access!: OAuthAccess;
}

export class ApproveConsentDto {
  @ProjectIdsField() projectIds!: string[];
  @ChoiceField(OAUTH_SCOPES, { example: 'write' }) access!: OAuthAccess;
}

export class ConsentAnswerDto {
  @ApiProperty({ description: 'The path to open next. It leads back to the client.' }) continueAt!: string;
}
