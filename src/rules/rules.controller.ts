import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Tool } from '../mcp/tool.decorator.js';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import { IdParam } from '../platform/http/id-param.decorator.js';
import { PageQuery } from '../platform/http/page.js';
import type { Project } from '../projects/project.entity.js';
import { CurrentProject } from '../projects/visible-project.js';
import { SetupWrite } from '../setup-runs/setup-write.decorator.js';
import { CreateRuleDto, RuleDto, RulePageDto, UpdateRuleDto } from './rule.dto.js';
import { RulesService } from './rules.service.js';

@ApiTags('Rules')
@Controller('api/projects/:projectId/rules')
export class RulesController {
  constructor(private readonly rules: RulesService) {}

  @Get()
  @Tool('list_rules', { effect: 'reads' })
  @Endpoint({
    access: 'viewer',
    summary: 'List rules',
    description: 'Lists the rules that name clicks, oldest first.',
    returns: RulePageDto,
  })
  list(@CurrentProject() project: Project, @Query() page: PageQuery): Promise<RulePageDto> {
    return this.rules.list(project, page);
  }

  @Post()
  @Tool('create_rule', { effect: 'adds' })
  @SetupWrite({
    summary: 'Create a rule',
    description:
      'Names the clicks, past ones too, that meet all conditions. text ignores case and spacing, area is the nearest ' +
      'landmark, track the nearest data-track, and a form submit has the tag form. In matches, * is the wildcard. ' +
      'Paths are scrubbed: /orders/:id.',
    returns: RuleDto,
    status: 201,
    errors: ['plan_limit'],
  })
  create(@CurrentProject() project: Project, @Body() input: CreateRuleDto): Promise<RuleDto> {
    return this.rules.create(project, input);
  }

  @Get(':ruleId')
  @Tool('get_rule', { effect: 'reads' })
  @Endpoint({ access: 'viewer', summary: 'Get a rule', description: 'Returns one rule.', returns: RuleDto })
  get(@CurrentProject() project: Project, @IdParam('ruleId') id: string): Promise<RuleDto> {
    return this.rules.get(project, id);
  }

  @Patch(':ruleId')
  @Tool('update_rule', { effect: 'changes' })
  @SetupWrite({
    summary: 'Change a rule',
    description: 'Replaces the given fields. New conditions start a new history for the funnels that use the rule.',
    returns: RuleDto,
  })
  update(
    @CurrentProject() project: Project,
    @IdParam('ruleId') id: string,
    @Body() input: UpdateRuleDto,
  ): Promise<RuleDto> {
    return this.rules.update(project, id, input);
  }

  @Delete(':ruleId')
  @Tool('delete_rule', { effect: 'changes' })
  @SetupWrite({
    summary: 'Delete a rule',
    description: 'Deletes a rule that no funnel or widget uses. Its clicks stay.',
    errors: ['in_use'],
  })
  remove(@CurrentProject() project: Project, @IdParam('ruleId') id: string): Promise<void> {
    return this.rules.remove(project, id);
  }
}
