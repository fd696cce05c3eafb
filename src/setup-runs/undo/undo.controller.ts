import { Body, Controller, Post } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { type Caller, CurrentCaller } from '../../auth/caller.js';
import { Tool } from '../../mcp/tool.decorator.js';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { IdParam } from '../../platform/http/id-param.decorator.js';
import type { Project } from '../../projects/project.entity.js';
import { CurrentProject } from '../../projects/visible-project.js';
import { UndoChangesDto, UndoReportDto, UndoRunDto } from './undo.dto.js';
import { UndoService } from './undo.service.js';

@ApiTags('Setup runs')
@Controller('api/projects/:projectId/setup-runs')
export class UndoController {
  constructor(private readonly undo: UndoService) {}

  @Post(':setupRunId/undo')
  @Tool('undo_setup_run', { effect: 'changes' })
  @Endpoint({
    access: 'editor',
    summary: 'Undo a setup run',
    description:
      'Takes back what a run did, keeping what others changed since. By default it only previews what goes, what ' +
      "stays and what is lost. Undoing a report's undoRunId is a redo.",
    returns: UndoReportDto,
    errors: ['run_not_found', 'preview_outdated', 'project_frozen'],
  })
  @ApiBody({
    type: UndoRunDto,
    examples: { preview: { value: { dryRun: true } }, commit: { value: { dryRun: false } } },
  })
  undoRun(
    @CurrentCaller() caller: Caller,
    @CurrentProject() project: Project,
    @IdParam('setupRunId', 'run_not_found') runId: string,
    @Body() input: UndoRunDto,
  ): Promise<UndoReportDto> {
    return this.undo.undo(caller, project, { ...input, runIds: [runId] });
  }

  @Post('undo')
  @Tool('undo_changes', { effect: 'changes' })
  @Endpoint({
    access: 'editor',
    summary: 'Undo several runs, or all since a time',
    description:
      'Undoes several runs, or all that agents changed since a time, in one step. By default it only previews.',
    returns: UndoReportDto,
    errors: ['run_not_found', 'preview_outdated', 'project_frozen'],
  })
  @ApiBody({ type: UndoChangesDto, examples: { preview: { value: { since: '2027-01-31T14:00:00Z', dryRun: true } } } })
  undoChanges(
    @CurrentCaller() caller: Caller,
    @CurrentProject() project: Project,
    @Body() input: UndoChangesDto,
  ): Promise<UndoReportDto> {
    return this.undo.undo(caller, project, input);
  }
}
