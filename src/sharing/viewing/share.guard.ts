import {
  applyDecorators,
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  Injectable,
  SetMetadata,
  UseGuards,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiHeader } from '@nestjs/swagger';
import type { Request } from 'express';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { networkOf } from '../../auth/throttle/network.js';
import { Database } from '../../platform/database/database.js';
import { Endpoint, type EndpointOptions } from '../../platform/http/endpoint.decorator.js';
import { Problem } from '../../platform/http/problem.js';
import { Project } from '../../projects/project.entity.js';
import type { ShareLink } from '../links/share-link.entity.js';
import { ShareLinksService } from '../links/share-links.service.js';
import { PassesService } from './passes.service.js';

const TOKEN_HEADER = 'X-Share-Token';
const PASS_HEADER = 'X-Share-Pass';
const REACH = Symbol('reach');
const REQUESTS_A_MINUTE = 1200;

/** The links that a route serves. `locked` is any link, before its password was given. */
type Reach = 'overview' | 'dashboard' | 'any' | 'locked';

export interface Share {
  link: ShareLink;
  project: Project;
  locked: boolean;
}

const deadLink = (): Problem =>
  new Problem('not_found', 'This link was revoked or not copied whole, or what it showed is gone.');

@Injectable()
class ShareGuard implements CanActivate {
  private readonly limiter = new RateLimiterMemory({ points: REQUESTS_A_MINUTE, duration: 60 });

  constructor(
    private readonly reflector: Reflector,
    private readonly database: Database,
    private readonly links: ShareLinksService,
    private readonly passes: PassesService,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const reach = this.reflector.get<Reach>(REACH, context.getHandler());
    const request = context.switchToHttp().getRequest<Request & { share?: Share; project?: Project }>();
    const link = await this.links.findActive(request.get(TOKEN_HEADER) ?? '');
    if (!link) throw deadLink();

    await this.limiter.consume(`${link.id} ${networkOf(request.ip)}`).catch(({ msBeforeNext }: RateLimiterRes) => {
      throw Problem.retryLater('rate_limited', 'Too many requests. Try again in a minute.', msBeforeNext / 1000);
    });
    const locked = !this.passes.admits(link, request.get(PASS_HEADER));
    if (reach !== 'locked') {
      if (locked) throw new Problem('unauthenticated', 'This link needs its password.');
      if (reach !== 'any' && reach !== (link.dashboardId ? 'dashboard' : 'overview')) {
        throw new Problem('forbidden', 'This link does not show this.');
      }
      await this.links.noteUse(link);
    }

    const project = await this.database.manager.findOneBy(Project, { id: link.projectId });
    if (!project) throw deadLink();
    request.share = { link, project, locked };
    request.project = project; // So that its reports queue with the project's own.
    return true;
  }
}

/** Declares a route that a share link opens, whoever calls it. A session or a key counts for nothing here. */
export function SharedEndpoint(
  reach: Reach,
  { errors = [], ...options }: Omit<EndpointOptions, 'access'>,
): MethodDecorator {
  return applyDecorators(
    Endpoint({
      ...options,
      access: 'public',
      errors: [...errors, 'not_found', 'unauthenticated', 'forbidden', 'rate_limited'],
    }),
    ApiHeader({ name: TOKEN_HEADER, required: true, description: 'What follows the # in the link.' }),
    ApiHeader({ name: PASS_HEADER, required: false, description: 'From /api/share/unlock, if it has a password.' }),
    SetMetadata(REACH, reach),
    UseGuards(ShareGuard),
  );
}

export const CurrentShare = createParamDecorator(
  (_, context): Share => context.switchToHttp().getRequest<{ share: Share }>().share,
);
