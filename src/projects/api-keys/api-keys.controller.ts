import { Body, Controller, Delete, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Caller, CurrentCaller } from '../../auth/caller.js';
import { CreateApiKeyDto, NewApiKeyDto } from '../../auth/connections/connection.dto.js';
import { ConnectionsService } from '../../auth/connections/connections.service.js';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { IdParam } from '../../platform/http/id-param.decorator.js';
import { ProjectsService } from '../projects.service.js';

@ApiTags('Connections')
@Controller('api/api-keys')
export class ApiKeysController {
  constructor(
    private readonly connections: ConnectionsService,
    private readonly projects: ProjectsService,
  ) {}

  @Post()
  @Endpoint({
    access: 'signedIn',
    summary: 'Create an API key',
    description: 'The key acts for you in the chosen projects, and never with more than your role there.',
    returns: NewApiKeyDto,
    status: 201,
    errors: ['not_found'],
  })
  async create(@CurrentCaller() caller: Caller, @Body() input: CreateApiKeyDto): Promise<NewApiKeyDto> {
    await this.projects.checkGrantable(caller, input);
    return this.connections.createApiKey(caller, input);
  }

  @Delete(':id')
  @Endpoint({ access: 'signedIn', summary: 'Revoke an API key', description: 'The key stops working at once.' })
  revoke(@CurrentCaller() caller: Caller, @IdParam('id') id: string): Promise<void> {
    return this.connections.revoke(caller, id);
  }
}
