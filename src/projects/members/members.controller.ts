import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Caller, CurrentCaller } from '../../auth/caller.js';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { IdParam } from '../../platform/http/id-param.decorator.js';
import { PageQuery } from '../../platform/http/page.js';
import { CurrentProject, type VisibleProject } from '../visible-project.js';
import { AddedMemberDto, AddMemberDto, MemberDto, MemberPageDto, UpdateMemberDto } from './member.dto.js';
import { MembersService } from './members.service.js';

@ApiTags('Members')
@Controller('api/projects/:projectId/members')
export class MembersController {
  constructor(private readonly members: MembersService) {}

  @Get()
  @Endpoint({
    access: 'viewer',
    summary: 'List members',
    description: 'Lists the people who have a role in the project. Admins own it without one.',
    returns: MemberPageDto,
  })
  list(@CurrentProject() project: VisibleProject, @Query() page: PageQuery): Promise<MemberPageDto> {
    return this.members.list(project.id, page);
  }

  @Post()
  @Endpoint({
    access: 'owner',
    summary: 'Add a member',
    description:
      'Gives a person a role. If an admin names someone without an account, the answer has their invitation.',
    returns: AddedMemberDto,
    status: 201,
  })
  add(
    @CurrentCaller() caller: Caller,
    @CurrentProject() project: VisibleProject,
    @Body() input: AddMemberDto,
  ): Promise<AddedMemberDto> {
    return this.members.add(caller, project.id, input);
  }

  @Patch(':personId')
  @Endpoint({
    access: 'owner',
    summary: "Change a member's role",
    description: 'The new role holds from the next request, for their connections too.',
    returns: MemberDto,
  })
  setRole(
    @CurrentProject() project: VisibleProject,
    @IdParam('personId') personId: string,
    @Body() input: UpdateMemberDto,
  ): Promise<MemberDto> {
    return this.members.setRole(project.id, personId, input.role);
  }

  @Delete(':personId')
  @Endpoint({
    access: 'owner',
    summary: 'Remove a member',
    description: 'They and their connections lose the project at once. What they set up stays.',
  })
  remove(@CurrentProject() project: VisibleProject, @IdParam('personId') personId: string): Promise<void> {
    return this.members.remove(project.id, personId);
  }
}
