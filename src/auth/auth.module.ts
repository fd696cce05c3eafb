import { Module } from '@nestjs/common';
import { PassportModule } from '@nestjs/passport';
import { AccessGuard } from './access.guard.js';
import { BearerStrategy } from './connections/bearer.strategy.js';
import { ConnectionsController } from './connections/connections.controller.js';
import { ConnectionsService } from './connections/connections.service.js';
import { LinksController } from './links/links.controller.js';
import { AccountController } from './people/account.controller.js';
import { FirstAdminService } from './people/first-admin.service.js';
import { PasswordsService } from './people/passwords.service.js';
import { PeopleController } from './people/people.controller.js';
import { PeopleModule } from './people/people.module.js';
import { SecretsService } from './secrets/secrets.service.js';
import { SessionStrategy } from './sessions/session.strategy.js';
import { SessionsController } from './sessions/sessions.controller.js';
import { SessionsService } from './sessions/sessions.service.js';
import { SignInService } from './sessions/sign-in.service.js';
import { ThrottleService } from './throttle/throttle.service.js';

@Module({
  imports: [PassportModule.register({ session: false }), PeopleModule],
  controllers: [SessionsController, AccountController, LinksController, PeopleController, ConnectionsController],
  providers: [
    AccessGuard,
    BearerStrategy,
    ConnectionsService,
    FirstAdminService,
    PasswordsService,
    SecretsService,
    SessionStrategy,
    SessionsService,
    SignInService,
    ThrottleService,
  ],
  exports: [AccessGuard, ConnectionsService, PeopleModule, SecretsService, ThrottleService],
})
export class AuthModule {}
