import { Injectable } from '@nestjs/common';
import { PassportStrategy } from '@nestjs/passport';
import type { Request } from 'express';
import { Strategy } from 'passport-custom';
import type { Caller } from '../caller.js';
import { triesBearer } from '../tokens.js';
import { sessionToken } from './session-cookie.js';
import { SessionsService } from './sessions.service.js';

@Injectable()
export class SessionStrategy extends PassportStrategy(Strategy, 'cookie') {
  constructor(private readonly sessions: SessionsService) {
    super();
  }

  async validate(request: Request): Promise<Caller | undefined> {
    // A refused token must not fall back to the greater authority of a cookie that came along.
    const token = triesBearer(request.headers.authorization) ? undefined : sessionToken(request);
    return token ? this.sessions.authenticate(token) : undefined;
  }
}
