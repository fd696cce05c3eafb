import { Module } from '@nestjs/common';
import { PassportModule } from '@nestjs/passport';
import { AccessGuard } from './access.guard.js';
import { BearerStrategy } from './connections/bearer.strategy.js';
import { ConnectionsService } from './connections/connections.service.js';
import { FirstAdminService } from './people/first-admin.service.js';
import { SessionStrategy } from './sessions/session.strategy.js';
import { SessionsController } from './sessions/sessions.controller.js';
import { SessionsService } from './sessions/sessions.service.js';

@Module({
  imports: [PassportModule.register({ session: false })],
  controllers: [SessionsController],
  providers: [AccessGuard, BearerStrategy, ConnectionsService, FirstAdminService, SessionStrategy, SessionsService],
  exports: [AccessGuard, ConnectionsService],
})
export class AuthModule {}
