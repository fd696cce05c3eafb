import { Module } from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import { AccessGuard } from '../auth/access.guard.js';
import { AuthModule } from '../auth/auth.module.js';
import { BodyRoomGuard } from '../platform/http/body-room.guard.js';
import { ApiKeysController } from './api-keys/api-keys.controller.js';
import { ConsentController } from './consent/consent.controller.js';
import { MembersController } from './members/members.controller.js';
import { MembersService } from './members/members.service.js';
import { ProjectTurnsInterceptor } from './project-turns.interceptor.js';
import { ProjectGuard } from './project.guard.js';
import { ProjectsController } from './projects.controller.js';
import { ProjectsService } from './projects.service.js';

@Module({
  imports: [AuthModule],
  controllers: [ProjectsController, MembersController, ApiKeysController, ConsentController],
  providers: [
    ProjectsService,
    MembersService,
    // The guards are listed here because they must run in this order.
    { provide: APP_GUARD, useClass: BodyRoomGuard },
    { provide: APP_GUARD, useExisting: AccessGuard },
    { provide: APP_GUARD, useClass: ProjectGuard },
    { provide: APP_INTERCEPTOR, useClass: ProjectTurnsInterceptor },
  ],
  exports: [ProjectsService],
})
export class ProjectsModule {}
