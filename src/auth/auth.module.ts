import { Module } from '@nestjs/common';
import { PassportModule } from '@nestjs/passport';
import { AccessGuard } from './access.guard.js';
import { BearerStrategy } from './connections/bearer.strategy.js';
import { ConnectionsController } from './connections/connections.controller.js';
import { ConnectionsService } from './connections/connections.service.js';
import { LinksController } from './links/links.controller.js';
import { ConsentService } from './oauth/consent.service.js';
import { OAuthEndpoints } from './oauth/oauth-endpoints.js';
import { OAuthProvider } from './oauth/oauth-provider.js';
import { OAuthSweep } from './oauth/oauth-sweep.js';
import { ProtectedResourceController } from './oauth/protected-resource.controller.js';
import { ProtectedResource } from './oauth/protected-resource.js';
import { PublicWeb } from './oauth/public-web.js';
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
  controllers: [
    SessionsController,
    AccountController,
    LinksController,
    PeopleController,
    ConnectionsController,
    ProtectedResourceController,
  ],
  providers: [
    AccessGuard,
    BearerStrategy,
    ConnectionsService,
    ConsentService,
    FirstAdminService,
    OAuthEndpoints,
    OAuthProvider,
    OAuthSweep,
    PasswordsService,
    ProtectedResource,
    PublicWeb,
    SecretsService,
    SessionStrategy,
    SessionsService,
    SignInService,
    ThrottleService,
  ],
  exports: [AccessGuard, ConnectionsService, ConsentService, PeopleModule, SecretsService, ThrottleService],
})
export class AuthModule {}
