import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Caller, CurrentCaller } from '../../auth/caller.js';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { IdParam } from '../../platform/http/id-param.decorator.js';
import { PageQuery } from '../../platform/http/page.js';
import type { Project } from '../../projects/project.entity.js';
import { CurrentProject } from '../../projects/visible-project.js';
import { CreateShareLinkDto, NewShareLinkDto, ShareLinkPageDto } from './share-link.dto.js';
import { ShareLinksService } from './share-links.service.js';

/** No connection's list has these routes, so they are for people only. */
@ApiTags('Sharing')
@Controller('api/projects/:projectId/share-links')
export class ShareLinksController {
  constructor(private readonly links: ShareLinksService) {}

  @Get()
  @Endpoint({
    access: 'editor',
    summary: 'List share links',
    description: "Lists the project's links, newest first. Their addresses are not stored.",
    returns: ShareLinkPageDto,
  })
  list(@CurrentProject() project: Project, @Query() query: PageQuery): Promise<ShareLinkPageDto> {
    return this.links.list(project, query);
  }

  @Post()
  @Endpoint({
    access: 'editor',
    summary: 'Create a share link',
    description: 'Anyone with the link reads the overview or one dashboard, for as long as you are at least an editor.',
    returns: NewShareLinkDto,
    status: 201,
    errors: ['missing_reference', 'plan_limit'],
  })
  create(
    @CurrentCaller() caller: Caller,
    @CurrentProject() project: Project,
    @Body() input: CreateShareLinkDto,
  ): Promise<NewShareLinkDto> {
    return this.links.create(caller, project, input);
  }

  @Delete(':shareLinkId')
  @Endpoint({ access: 'editor', summary: 'Revoke a share link', description: 'It stops working at once, for good.' })
  revoke(@CurrentProject() project: Project, @IdParam('shareLinkId') id: string): Promise<void> {
    return this.links.revoke(project, id);
  }
}
