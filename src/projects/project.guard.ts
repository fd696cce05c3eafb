import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Request } from 'express';
import type { Caller } from '../auth/caller.js';
import { ACCESS } from '../platform/http/endpoint.decorator.js';
import { Problem } from '../platform/http/problem.js';
import { type Role, ROLES } from './members/member.entity.js';
import { ProjectsService } from './projects.service.js';
import type { VisibleProject } from './visible-project.js';

/** For routes whose access is a role: loads the project in the path, and checks the caller's role in it. */
@Injectable()
export class ProjectGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly projects: ProjectsService,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const needed = this.reflector.get<Role>(ACCESS, context.getHandler());
    if (!ROLES.includes(needed)) return true;

    const request = context.switchToHttp().getRequest<Request<{ projectId: string }> & { project?: VisibleProject }>();
    const project = await this.projects.getVisible(request.user as Caller, request.params.projectId);
    if (ROLES.indexOf(project.role) < ROLES.indexOf(needed)) {
      throw new Problem('forbidden', `This needs the role ${needed} in the project, and yours is ${project.role}.`);
    }
    request.project = project;
    return true;
  }
}
