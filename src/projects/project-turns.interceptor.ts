import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import type { Observable } from 'rxjs';
import { Database } from '../platform/database/database.js';
import type { Project } from './project.entity.js';

/** Makes a project's reports wait for each other, and not for another project's. */
@Injectable()
export class ProjectTurnsInterceptor implements NestInterceptor {
  constructor(private readonly database: Database) {}

  intercept(context: ExecutionContext, next: CallHandler<unknown>): Observable<unknown> {
    const { project } = context.switchToHttp().getRequest<{ project?: Project }>();
    return project ? this.database.onBehalfOf(project.id, () => next.handle()) : next.handle();
  }
}
