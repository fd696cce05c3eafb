import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { type Caller, CurrentCaller } from '../../auth/caller.js';
import { Tool } from '../../mcp/tool.decorator.js';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { SETUP_RUN_HEADER } from '../../platform/http/headers.js';
import { IdParam } from '../../platform/http/id-param.decorator.js';
import { OptionalPageQuery, PageQuery } from '../../platform/http/page.js';
import type { Project } from '../../projects/project.entity.js';
import { ProjectsService } from '../../projects/projects.service.js';
import { CurrentProject } from '../../projects/visible-project.js';
import { ChangesService } from './changes.service.js';
import { HistoryPageDto, RunDetailsDto, RunDto, RunPageDto, RunsQuery, StartRunDto } from './run.dto.js';
import { RunsService } from './runs.service.js';

@ApiTags('Setup runs')
@Controller('api')
export class RunsController {
  constructor(
    private readonly runs: RunsService,
    private readonly changes: ChangesService,
    private readonly projects: ProjectsService,
  ) {}

  @Post('projects/:projectId/setup-runs')
  @Tool('start_setup_run', { effect: 'adds' })
  @Endpoint({
    access: 'editor',
    summary: 'Start a setup run',
    description:
      'Starts the run for one task. Writes that name its id are listed together and can be undone in one step.',
    returns: RunDto,
    status: 201,
    errors: ['project_frozen'],
  })
  async start(
    @CurrentCaller() caller: Caller,
    @CurrentProject() project: Project,
    @Body() { label }: StartRunDto,
    @Res({ passthrough: true }) response: Response,
  ): Promise<RunDto> {
    const run = await this.runs.start(caller, project, label);
    response.setHeader(SETUP_RUN_HEADER, run.id);
    return run;
  }

  @Get('projects/:projectId/setup-runs')
  @Tool('list_setup_runs', { effect: 'reads' })
  @Endpoint({
    access: 'viewer',
    summary: 'List setup runs',
    description: 'Lists the runs that changed something, newest first: who did what, and whether it was undone.',
    returns: RunPageDto,
  })
  list(@CurrentProject() project: Project, @Query() query: RunsQuery): Promise<RunPageDto> {
    return this.runs.list([project.id], query);
  }

  @Get('projects/:projectId/setup-runs/:setupRunId')
  @Tool('get_setup_run', { effect: 'reads' })
  @Endpoint({
    access: 'viewer',
    summary: 'Get a setup run',
    description: "Returns a run with each change's before and after, and the report of its undo.",
    returns: RunDetailsDto,
    errors: ['run_not_found'],
  })
  get(
    @CurrentProject() project: Project,
    @IdParam('setupRunId', 'run_not_found') runId: string,
    @Query() query: OptionalPageQuery,
  ): Promise<RunDetailsDto> {
    return this.runs.get(project.id, runId, query);
  }

  @Get('setup-runs')
  @Endpoint({
    access: 'signedIn',
    summary: 'List the setup runs of all projects',
    description: 'Lists the runs of every project that the caller can see, newest first.',
    returns: RunPageDto,
  })
  async listEverywhere(@CurrentCaller() caller: Caller, @Query() query: RunsQuery): Promise<RunPageDto> {
    return this.runs.list([...(await this.projects.rolesOf(caller)).keys()], query);
  }

  @Get('projects/:projectId/items/:itemId/history')
  @Endpoint({
    access: 'viewer',
    summary: "Get an item's history",
    description:
      "Lists the recorded changes of any item, deleted ones too, newest first. People's edits outside runs are not recorded.",
    returns: HistoryPageDto,
  })
  history(
    @CurrentProject() project: Project,
    @IdParam('itemId') itemId: string,
    @Query() query: PageQuery,
  ): Promise<HistoryPageDto> {
    return this.changes.ofItem(project.id, itemId, query);
  }
}
