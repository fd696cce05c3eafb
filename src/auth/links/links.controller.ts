import { Body, Controller, Post, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { AccountDto } from '../people/person.dto.js';
import { SignInService } from '../sessions/sign-in.service.js';
import { AcceptLinkDto, LinkDto, LinkTokenDto } from './link.dto.js';
import { LinksService } from './links.service.js';

@ApiTags('Sign-in')
@Controller('api/auth/link')
export class LinksController {
  constructor(
    private readonly links: LinksService,
    private readonly signIn: SignInService,
  ) {}

  @Post('describe')
  @Endpoint({
    access: 'public',
    summary: 'Describe a one-time link',
    description: 'Says what the link is for, and leaves it unused.',
    returns: LinkDto,
    errors: ['not_found'],
  })
  describe(@Body() input: LinkTokenDto): Promise<LinkDto> {
    return this.links.describe(input.token);
  }

  @Post('accept')
  @Endpoint({
    access: 'public',
    summary: 'Use a one-time link',
    description: "Sets the password, ends the person's sessions, and signs in.",
    returns: AccountDto,
    errors: ['not_found'],
  })
  async accept(@Body() input: AcceptLinkDto, @Res({ passthrough: true }) response: Response): Promise<AccountDto> {
    return this.signIn.as(await this.links.accept(input), response);
  }
}
