import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { IdParam } from '../../platform/http/id-param.decorator.js';
import { PageQuery } from '../../platform/http/page.js';
import { type Caller, CurrentCaller } from '../caller.js';
import { IssuedLinkDto } from '../links/issued-link.dto.js';
import { LinksService } from '../links/links.service.js';
import { PeopleService } from './people.service.js';
import {
  InvitedPersonDto,
  InvitePersonDto,
  PersonDto,
  PersonPageDto,
  toPersonDto,
  UpdatePersonDto,
} from './person.dto.js';

@ApiTags('People')
@Controller('api/people')
export class PeopleController {
  constructor(
    private readonly people: PeopleService,
    private readonly links: LinksService,
  ) {}

  @Get()
  @Endpoint({
    access: 'admin',
    summary: 'List people',
    description: 'Lists everyone who has an account or an invitation, oldest first.',
    returns: PersonPageDto,
  })
  list(@Query() page: PageQuery): Promise<PersonPageDto> {
    return this.people.list(page);
  }

  @Post()
  @Endpoint({
    access: 'admin',
    summary: 'Invite a person',
    description: 'Returns a one-time link for you to hand over. They can be given roles before they accept it.',
    returns: InvitedPersonDto,
    status: 201,
  })
  invite(@CurrentCaller() caller: Caller, @Body() input: InvitePersonDto): Promise<InvitedPersonDto> {
    return this.links.invite(input, caller.person.id);
  }

  @Patch(':personId')
  @Endpoint({
    access: 'admin',
    summary: 'Change a person',
    description: 'Changes their name, their email address or whether they are an admin. The last admin stays one.',
    returns: PersonDto,
    errors: ['in_use'],
  })
  async update(@IdParam('personId') id: string, @Body() input: UpdatePersonDto): Promise<PersonDto> {
    return toPersonDto(await this.people.update(id, input));
  }

  @Delete(':personId')
  @Endpoint({
    access: 'admin',
    summary: 'Remove a person',
    description: 'Ends their sessions, and revokes their connections and API keys. What they set up stays.',
    errors: ['in_use'],
  })
  remove(@IdParam('personId') id: string): Promise<void> {
    return this.people.remove(id);
  }

  @Post(':personId/link')
  @Endpoint({
    access: 'admin',
    summary: 'Issue a one-time link',
    description: 'A password reset, or a new invitation if they have not accepted one. It replaces their earlier link.',
    returns: IssuedLinkDto,
    status: 201,
  })
  issueLink(@CurrentCaller() caller: Caller, @IdParam('personId') id: string): Promise<IssuedLinkDto> {
    return this.links.issueFor(id, caller.person.id);
  }
}
