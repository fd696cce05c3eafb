import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Caller, CurrentCaller } from '../auth/caller.js';
import { Tool } from '../mcp/tool.decorator.js';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import { PageQuery } from '../platform/http/page.js';
import { CreateProjectDto, ProjectDto, ProjectPageDto, UpdateProjectDto } from './project.dto.js';
import { ProjectsService } from './projects.service.js';
import { CurrentProject, type VisibleProject } from './visible-project.js';

@ApiTags('Projects')
@Controller('api/projects')
export class ProjectsController {
  constructor(private readonly projects: ProjectsService) {}

  @Get()
  @Tool('list_projects', { effect: 'reads' })
  @Endpoint({
    access: 'signedIn',
    summary: 'List projects',
    description: 'Lists the projects that the caller can see. Their ids are the projectId of every other call.',
    returns: ProjectPageDto,
  })
  list(@CurrentCaller() caller: Caller, @Query() page: PageQuery): Promise<ProjectPageDto> {
    return this.projects.listVisible(caller, page);
  }

  @Post()
  @Endpoint({
    access: 'admin',
    summary: 'Create a project',
    description: 'A project is one site or product, with its own traffic, setup and members.',
    returns: ProjectDto,
    status: 201,
  })
  create(@CurrentCaller() caller: Caller, @Body() input: CreateProjectDto): Promise<ProjectDto> {
    return this.projects.create(caller, input);
  }

  @Get(':projectId')
  @Tool('get_project', { effect: 'reads' })
  @Endpoint({
    access: 'viewer',
    summary: 'Get a project',
    description: "Returns a project's domains, time zone and limits, and whether it is frozen.",
    returns: ProjectDto,
  })
  get(@CurrentProject() project: VisibleProject): ProjectDto {
    return project;
  }

  @Patch(':projectId')
  @Endpoint({
    access: 'owner',
    summary: 'Change a project',
    description: 'Changes the given settings. Once a freeze is answered, no write of a connection commits.',
    returns: ProjectDto,
  })
  update(
    @CurrentCaller() caller: Caller,
    @CurrentProject() project: VisibleProject,
    @Body() input: UpdateProjectDto,
  ): Promise<ProjectDto> {
    return this.projects.update(caller, project.id, input);
  }

  @Delete(':projectId')
  @Endpoint({
    access: 'owner',
    summary: 'Delete a project',
    description: 'Deletes the project with all of its traffic, setup and runs. This cannot be undone.',
  })
  delete(@CurrentProject() project: VisibleProject): Promise<void> {
    return this.projects.delete(project.id);
  }
}
