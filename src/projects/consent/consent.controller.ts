import { Body, Controller, Get, Param, Post, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { type Caller, CurrentCaller } from '../../auth/caller.js';
import { ApproveConsentDto, ConsentAnswerDto, ConsentRequestDto } from '../../auth/oauth/consent.dto.js';
import { ConsentService } from '../../auth/oauth/consent.service.js';
import { CONSENT_API_PATH } from '../../auth/oauth/paths.js';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { ProjectsService } from '../projects.service.js';

@ApiTags('OAuth')
@Controller(`${CONSENT_API_PATH}/:uid`)
export class ConsentController {
  constructor(
    private readonly consent: ConsentService,
    private readonly projects: ProjectsService,
  ) {}

  @Get()
  @Endpoint({
    access: 'signedIn',
    summary: "Get a client's request to connect",
    description: 'For the consent page. It answers only the browser that /oauth/authorize sent there.',
    returns: ConsentRequestDto,
  })
  async get(@Req() request: Request, @Param('uid') uid: string): Promise<ConsentRequestDto> {
    return this.consent.describe(await this.consent.find(request, uid));
  }

  @Post('approve')
  @Endpoint({
    access: 'signedIn',
    summary: 'Let a client connect',
    description: 'Creates a connection that acts for you in the chosen projects, never with more than your role there.',
    returns: ConsentAnswerDto,
  })
  async approve(
    @CurrentCaller() caller: Caller,
    @Req() request: Request,
    @Param('uid') uid: string,
    @Body() choice: ApproveConsentDto,
  ): Promise<ConsentAnswerDto> {
    const interaction = await this.consent.find(request, uid);
    await this.projects.checkGrantable(caller, choice);
    return this.consent.approve(caller, interaction, choice);
  }

  @Post('deny')
  @Endpoint({
    access: 'signedIn',
    summary: 'Turn a client down',
    description: 'The client is told `access_denied`.',
    returns: ConsentAnswerDto,
  })
  async deny(@Req() request: Request, @Param('uid') uid: string): Promise<ConsentAnswerDto> {
    return this.consent.deny(await this.consent.find(request, uid));
  }
}
