import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { Settings } from '../../platform/settings.js';
import { triesBearer } from '../tokens.js';
import { MCP_PATH, RESOURCE_METADATA_PATH } from './paths.js';
import { scopeFor } from './scopes.js';

export const LOOPBACK_HOSTS = ['localhost', '127.0.0.1', '[::1]'];

/** This server as the thing that OAuth tokens are for. */
@Injectable()
export class ProtectedResource {
  /** What every token is issued for, and checked against. */
  readonly audience: string;
  private readonly origins: string[];

  constructor(private readonly settings: Settings) {
    this.audience = settings.publicUrl + MCP_PATH;
    // A client gives up unless the resource is the very address that it was given, and loopback has several names.
    const { hostname } = new URL(settings.publicUrl);
    const names = LOOPBACK_HOSTS.includes(hostname) ? LOOPBACK_HOSTS : [hostname];
    this.origins = names.map((name) => Object.assign(new URL(settings.publicUrl), { hostname: name }).origin);
  }

  isNamedBy(indicator: string): boolean {
    const href = URL.parse(indicator)?.href.replace(/\/$/, '');
    return this.origins.some((origin) => href === origin || href === origin + MCP_PATH);
  }

  originSeenBy({ headers }: Request): string {
    return this.origins.find((origin) => new URL(origin).host === headers.host) ?? this.settings.publicUrl;
  }

  /** The `WWW-Authenticate` of a 401. It asks for both scopes, because clients are poor at asking for more later. */
  challenge(request: Request): string {
    const error = triesBearer(request.headers.authorization) ? 'error="invalid_token", ' : '';
    const metadata = this.originSeenBy(request) + RESOURCE_METADATA_PATH + MCP_PATH;
    return `Bearer ${error}resource_metadata="${metadata}", scope="${scopeFor('write')}"`;
  }
}
