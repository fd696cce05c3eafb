import { Injectable } from '@nestjs/common';
import { PassportStrategy } from '@nestjs/passport';
import type { Request } from 'express';
import { Strategy } from 'passport-custom';
import type { Caller } from '../caller.js';
import { ConnectionsService } from './connections.service.js';
import { OwnRequest } from './own-request.js';

/** From the header only: a token in a query string would end up in logs. */
export const bearerToken = (authorization: string | undefined): string | undefined =>
  authorization?.match(/^bearer +(\S+)$/i)?.[1];

@Injectable()
export class BearerStrategy extends PassportStrategy(Strategy, 'bearer') {
  constructor(private readonly connections: ConnectionsService) {
    super();
  }

  async validate(request: Request): Promise<Caller | undefined> {
    const token = bearerToken(request.headers.authorization);
    // A tool's call of the API has none: its token came with the request to /mcp.
    return token ? this.connections.authenticate(token) : OwnRequest.callerOf(request);
  }
}
