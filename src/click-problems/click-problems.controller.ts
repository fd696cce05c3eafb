import { Body, Controller, Get, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { RangeDto } from '../day-close/range.dto.js';
import { Tool } from '../mcp/tool.decorator.js';
import { Csv } from '../platform/csv/csv.decorator.js';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import { IdParam } from '../platform/http/id-param.decorator.js';
import type { Project } from '../projects/project.entity.js';
import { CurrentProject } from '../projects/visible-project.js';
import { SetupWrite } from '../setup-runs/setup-write.decorator.js';
import {
  ClickProblemDetailsDto,
  ClickProblemPageDto,
  ClickProblemsQuery,
  ProblemStatusDto,
  SetStatusDto,
} from './click-problem.dto.js';
import { CLICK_PROBLEMS_CSV } from './click-problems.csv.js';
import { ClickProblemsService } from './click-problems.service.js';

@ApiTags('Click problems')
@Controller('api/projects/:projectId/click-problems')
export class ClickProblemsController {
  constructor(private readonly problems: ClickProblemsService) {}

  @Get()
  @Tool('list_click_problems', { effect: 'reads', visitorText: true })
  @Csv(CLICK_PROBLEMS_CSV)
  @Endpoint({
    access: 'viewer',
    summary: 'List click problems',
    description: 'Lists the elements with rage, dead, slow or error clicks, those that hit the most visitors first.',
    returns: ClickProblemPageDto,
  })
  list(@CurrentProject() project: Project, @Query() query: ClickProblemsQuery): Promise<ClickProblemPageDto> {
    return this.problems.list(project, query);
  }

  @Get(':clickProblemId')
  @Tool('get_click_problem', { effect: 'reads', visitorText: true })
  @Endpoint({
    access: 'viewer',
    summary: 'Get a click problem',
    description: "Returns a problem's trend, pages, browsers, devices, first day and error message.",
    returns: ClickProblemDetailsDto,
  })
  get(
    @CurrentProject() project: Project,
    @IdParam('clickProblemId') id: string,
    @Query() range: RangeDto,
  ): Promise<ClickProblemDetailsDto> {
    return this.problems.get(project, id, range);
  }

  @Put(':clickProblemId/status')
  @Tool('set_click_problem_status', { effect: 'changes' })
  @SetupWrite({
    summary: "Set a click problem's status",
    description:
      'Marks a problem. A fixed one that happens again is reported as reopened. A note that is left out stays.',
    returns: ProblemStatusDto,
  })
  setStatus(
    @CurrentProject() project: Project,
    @IdParam('clickProblemId') id: string,
    @Body() input: SetStatusDto,
  ): Promise<ProblemStatusDto> {
    return this.problems.setStatus(project, id, input);
  }
}
