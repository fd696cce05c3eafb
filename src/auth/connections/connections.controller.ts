import { Body, Controller, Delete, Get, Patch, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { IdParam } from '../../platform/http/id-param.decorator.js';
import { PageQuery } from '../../platform/http/page.js';
import { type Caller, CurrentCaller } from '../caller.js';
import { ConnectionDto, ConnectionPageDto, NarrowConnectionDto } from './connection.dto.js';
import { ConnectionsService } from './connections.service.js';

@ApiTags('Connections')
@Controller('api/connections')
export class ConnectionsController {
  constructor(private readonly connections: ConnectionsService) {}

  @Get()
  @Endpoint({
    access: 'signedIn',
    summary: 'List connections',
    description: "Lists your API keys and connected assistants, newest first. An admin sees everyone's.",
    returns: ConnectionPageDto,
  })
  list(@CurrentCaller() caller: Caller, @Query() page: PageQuery): Promise<ConnectionPageDto> {
    return this.connections.list(caller, page);
  }

  @Patch(':connectionId')
  @Endpoint({
    access: 'signedIn',
    summary: 'Narrow a connection',
    description: 'Renames it, takes projects from it, or makes it read only. This holds from its next request.',
    returns: ConnectionDto,
  })
  narrow(
    @CurrentCaller() caller: Caller,
    @IdParam('connectionId') id: string,
    @Body() input: NarrowConnectionDto,
  ): Promise<ConnectionDto> {
    return this.connections.narrow(caller, id, input);
  }

  @Delete(':connectionId')
  @Endpoint({
    access: 'signedIn',
    summary: 'Revoke a connection',
    description: 'Its tokens stop working at once. Its runs stay, and can still be undone.',
  })
  revoke(@CurrentCaller() caller: Caller, @IdParam('connectionId') id: string): Promise<void> {
    return this.connections.revoke(caller, id);
  }
}
