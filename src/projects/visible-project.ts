import { createParamDecorator } from '@nestjs/common';
import type { Role } from './members/member.entity.js';
import type { Project } from './project.entity.js';

/** A project as one caller sees it. */
export type VisibleProject = Project & { role: Role };

/** The project named by `:projectId`, which the project guard has loaded and checked. */
export const CurrentProject = createParamDecorator(
  (_, context): VisibleProject => context.switchToHttp().getRequest<{ project: VisibleProject }>().project,
);
