import { ApiProperty } from '@nestjs/swagger';
import { ChoiceField, IdField, TextField } from '../../platform/http/fields.js';
import { PageOf } from '../../platform/http/page.js';
import { PartialInput } from '../../platform/http/partial-input.js';
import { PersonNameDto } from '../people/person.dto.js';
import { CONNECTION_ACCESS, type ConnectionAccess } from './connection.entity.js';

export const ProjectIdsField = (): PropertyDecorator => IdField({ list: { min: 1, max: 1000 } });

export class CreateApiKeyDto {
  @TextField({ max: 100, example: 'Claude Code' }) name!: string;
  @ProjectIdsField() projectIds!: string[];
  @ChoiceField(CONNECTION_ACCESS, { example: 'write' }) access!: ConnectionAccess;
}

export class NarrowConnectionDto extends PartialInput(CreateApiKeyDto) {}

export class NewApiKeyDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty({ description: 'Shown only now.' }) token!: string;
}

export class ConnectionDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty({ enum: ['apiKey', 'oauth'] }) kind!: 'apiKey' | 'oauth';
  @ApiProperty({ example: 'Claude Code' }) name!: string;
  @ApiProperty({ type: String, nullable: true, description: "The OAuth client's name." }) client!: string | null;
  @ApiProperty({ enum: CONNECTION_ACCESS }) access!: ConnectionAccess;
  @ApiProperty({ type: [String], format: 'uuid' }) projectIds!: string[];
  @ApiProperty({ description: 'Whom it acts for.' }) person!: PersonNameDto;
  @ApiProperty() createdAt!: Date;
  @ApiProperty({ type: Date, nullable: true, description: 'To within five minutes.' }) lastUsedAt!: Date | null;
}

export class ConnectionPageDto extends PageOf(ConnectionDto) {}
