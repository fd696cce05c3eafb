import { Body, Controller, Get, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Tool } from '../mcp/tool.decorator.js';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import type { Project } from '../projects/project.entity.js';
import { CurrentProject } from '../projects/visible-project.js';
import { SetupWrite } from '../setup-runs/setup-write.decorator.js';
import { SetupTransferService } from './setup-transfer.service.js';
import { ApplyReportDto, ApplySetupDto, SetupDto } from './setup.dto.js';

@ApiTags('Whole setup')
@Controller('api/projects/:projectId/setup')
export class SetupTransferController {
  constructor(private readonly transfer: SetupTransferService) {}

  @Get()
  @Tool('export_setup', { effect: 'reads', inParts: true })
  @Endpoint({
    access: 'viewer',
    summary: 'Export the setup',
    description:
      'Returns all rules, funnels, dashboards, widgets and annotations as one document without ids, for apply_setup.',
    returns: SetupDto,
  })
  export(@CurrentProject() project: Project): Promise<SetupDto> {
    return this.transfer.export(project);
  }

  @Post('apply')
  @Tool('apply_setup', { effect: 'changes' })
  @SetupWrite({
    summary: 'Apply a setup',
    description:
      'Creates and updates many items at once, all or nothing, matching stored ones by name. Items are as in the ' +
      'create tools, but refer to rules and funnels by key or name instead of id, in filters and start too. ' +
      'By default it only previews.',
    returns: ApplyReportDto,
    previewsByDefault: true,
    errors: ['plan_limit', 'missing_reference', 'not_kept', 'in_use'],
  })
  apply(@CurrentProject() project: Project, @Body() input: ApplySetupDto): Promise<ApplyReportDto> {
    return this.transfer.apply(project, input);
  }
}
