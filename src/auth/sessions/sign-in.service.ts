import { Injectable } from '@nestjs/common';
import Bowser from 'bowser';
import type { Response } from 'express';
import { Problem } from '../../platform/http/problem.js';
import { Settings } from '../../platform/settings.js';
import { PasswordsService } from '../people/passwords.service.js';
import { PeopleService } from '../people/people.service.js';
import { type AccountDto, toAccountDto } from '../people/person.dto.js';
import type { Person } from '../people/person.entity.js';
import { cookieOptions, SESSION_COOKIE, sessionToken } from './session-cookie.js';
import type { SignInDto } from './session.dto.js';
import { SESSION_MS, SessionsService } from './sessions.service.js';

const MAX_USER_AGENT = 300;

const wrongCredentials = (): Problem => new Problem('unauthenticated', 'The email address or the password is wrong.');

function describeBrowser(userAgent: string | undefined): string | null {
  if (!userAgent) return null;
  const { browser, os } = Bowser.parse(userAgent.slice(0, MAX_USER_AGENT));
  return [browser.name, os.name].filter(Boolean).join(' on ') || null;
}

/** Gives a browser its session cookie, and takes it away. */
@Injectable()
export class SignInService {
  constructor(
    private readonly people: PeopleService,
    private readonly passwords: PasswordsService,
    private readonly sessions: SessionsService,
    private readonly settings: Settings,
  ) {}

  async withPassword(credentials: SignInDto, response: Response): Promise<AccountDto> {
    const person = await this.people.findByEmail(credentials.email);
    const matches = await this.passwords.matches({ ...credentials, address: response.req.ip }, person?.passwordHash);
    if (!person || !matches) throw wrongCredentials();
    return this.as(person, response);
  }

  async as(person: Person, response: Response): Promise<AccountDto> {
    const token = await this.sessions.start(person, describeBrowser(response.req.headers['user-agent']));
    if (!token) throw wrongCredentials();
    response.cookie(SESSION_COOKIE, token, { ...cookieOptions(this.settings.publicUrl), maxAge: SESSION_MS });
    return toAccountDto(person);
  }

  async signOut(response: Response): Promise<void> {
    const token = sessionToken(response.req);
    if (token) await this.sessions.endByToken(token);
    response.clearCookie(SESSION_COOKIE, cookieOptions(this.settings.publicUrl));
  }
}
