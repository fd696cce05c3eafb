import { Body, Controller, Delete, Get, Post, Query, Req, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { IdParam } from '../../platform/http/id-param.decorator.js';
import { PageQuery } from '../../platform/http/page.js';
import { type Caller, CurrentCaller } from '../caller.js';
import { AccountDto } from '../people/person.dto.js';
import { sessionToken } from './session-cookie.js';
import { CurrentSessionDto, SessionPageDto, SignInDto } from './session.dto.js';
import { SessionsService } from './sessions.service.js';
import { SignInService } from './sign-in.service.js';

@ApiTags('Sign-in')
@Controller('api/auth')
export class SessionsController {
  constructor(
    private readonly sessions: SessionsService,
    private readonly signInService: SignInService,
  ) {}

  @Post('login')
  @Endpoint({
    access: 'public',
    summary: 'Sign in',
    description: 'Sets a session cookie that lasts 30 days. Failed attempts are limited.',
    returns: AccountDto,
    errors: ['unauthenticated', 'rate_limited'],
  })
  signIn(@Body() input: SignInDto, @Res({ passthrough: true }) response: Response): Promise<AccountDto> {
    return this.signInService.withPassword(input, response);
  }

  @Post('logout')
  @Endpoint({ access: 'public', summary: 'Sign out', description: "Ends the cookie's session, if there is one." })
  signOut(@Res({ passthrough: true }) response: Response): Promise<void> {
    return this.signInService.signOut(response);
  }

  @Get('session')
  @Endpoint({
    access: 'public',
    summary: 'Check for a session',
    description: 'Says whose session the cookie is. Having none is no error here, so a page can ask before all else.',
    returns: CurrentSessionDto,
  })
  async current(@Req() request: Request): Promise<CurrentSessionDto> {
    const token = sessionToken(request);
    const caller = token ? await this.sessions.authenticate(token) : undefined;
    return { account: caller?.person ?? null };
  }

  @Get('sessions')
  @Endpoint({
    access: 'signedIn',
    summary: 'List your sessions',
    description: 'Lists where you are signed in, newest first.',
    returns: SessionPageDto,
  })
  list(@CurrentCaller() caller: Caller, @Query() page: PageQuery): Promise<SessionPageDto> {
    return this.sessions.list(caller, page);
  }

  @Delete('sessions')
  @Endpoint({ access: 'signedIn', summary: 'End your other sessions', description: 'Signs you out everywhere else.' })
  endOthers(@CurrentCaller() caller: Caller): Promise<void> {
    return this.sessions.endOthers(caller);
  }

  @Delete('sessions/:sessionId')
  @Endpoint({ access: 'signedIn', summary: 'End a session', description: 'Signs that browser out at once.' })
  end(@CurrentCaller() caller: Caller, @IdParam('sessionId') id: string): Promise<void> {
    return this.sessions.end(caller, id);
  }
}
