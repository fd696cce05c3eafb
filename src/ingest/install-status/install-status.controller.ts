import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Tool } from '../../mcp/tool.decorator.js';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { CurrentProject, type VisibleProject } from '../../projects/visible-project.js';
import { InstallStatusDto } from './install-status.dto.js';
import { InstallStatusService } from './install-status.service.js';

@ApiTags('Events')
@Controller('api/projects/:projectId/install-status')
export class InstallStatusController {
  constructor(private readonly status: InstallStatusService) {}

  @Get()
  @Tool('get_install_status', { effect: 'reads', visitorText: true })
  @Endpoint({
    access: 'viewer',
    summary: 'Check the installation',
    description:
      "Returns the tracker's snippet, when the last event came, what was dropped and why, and the last 50 test " +
      'events (from localhost, or a script with data-test) with the rules and funnel steps that they match.',
    returns: InstallStatusDto,
  })
  get(@CurrentProject() project: VisibleProject): Promise<InstallStatusDto> {
    return this.status.get(project);
  }
}
