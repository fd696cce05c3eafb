import { Injectable } from '@nestjs/common';
import { PassportStrategy } from '@nestjs/passport';
import { parse } from 'cookie';
import type { Request } from 'express';
import { Strategy } from 'passport-custom';
import type { Caller } from '../caller.js';
import { SESSION_COOKIE, SessionsService } from './sessions.service.js';

@Injectable()
export class SessionStrategy extends PassportStrategy(Strategy, 'cookie') {
  constructor(private readonly sessions: SessionsService) {
    super();
  }

  async validate(request: Request): Promise<Caller | undefined> {
    // A refused token must not fall back to the greater authority of a cookie that came along.
    const token = request.headers.authorization?.match(/^bearer /i)
      ? undefined
      : parse(request.headers.cookie ?? '')[SESSION_COOKIE];
    return token ? this.sessions.authenticate(token) : undefined;
  }
}
