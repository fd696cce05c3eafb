import { Controller, Get, Req } from '@nestjs/common';
import { ApiProperty, ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { Settings } from '../../platform/settings.js';
import { MCP_PATH, RESOURCE_METADATA_PATH } from './paths.js';
import { ProtectedResource } from './protected-resource.js';
import { OAUTH_SCOPES } from './scopes.js';

class ResourceMetadataDto {
  @ApiProperty({ example: 'https://stats.example.com/mcp' }) resource!: string;
  @ApiProperty({ example: 'Tallyback' }) resource_name!: string;
  @ApiProperty({ example: ['https://stats.example.com'] }) authorization_servers!: string[];
  @ApiProperty({ example: OAUTH_SCOPES }) scopes_supported!: string[];
  @ApiProperty({ example: ['header'] }) bearer_methods_supported!: string[];
}

@ApiTags('OAuth')
@Controller()
export class ProtectedResourceController {
  constructor(
    private readonly resource: ProtectedResource,
    private readonly settings: Settings,
  ) {}

  @Get([RESOURCE_METADATA_PATH + MCP_PATH, RESOURCE_METADATA_PATH])
  @Endpoint({
    access: 'public',
    summary: 'Get the resource metadata',
    description:
      'Where an MCP client starts (RFC 9728). /.well-known/oauth-authorization-server lists the OAuth endpoints.',
    returns: ResourceMetadataDto,
  })
  describe(@Req() request: Request): ResourceMetadataDto {
    return {
      resource: this.resource.originSeenBy(request) + MCP_PATH,
      resource_name: 'Tallyback',
      authorization_servers: [this.settings.publicUrl],
      scopes_supported: [...OAUTH_SCOPES],
      bearer_methods_supported: ['header'],
    };
  }
}
