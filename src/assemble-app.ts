import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { AppModule } from './app.module.js';
import { securityHeaders } from './auth/browser/security-headers.js';
import { OAuthEndpoints } from './auth/oauth/oauth-endpoints.js';
import { OAUTH_ROUTES } from './auth/oauth/paths.js';
import type { Clock } from './platform/clock.js';
import type { EmbeddedServer } from './platform/database/embedded-server.js';
import { serveOpenApi } from './platform/http/openapi.js';
import { markUnreadBody } from './platform/http/unread-body.js';
import { JsonLogger } from './platform/logging/json-logger.js';
import { RequestLog } from './platform/logging/request-log.js';
import type { Settings } from './platform/settings.js';

const MAX_BODY = '2mb';

/** The modules, and what stands before their routes. */
export async function assembleApp(
  settings: Settings,
  clock: Clock,
  embedded?: EmbeddedServer,
): Promise<NestExpressApplication> {
  const app = await NestFactory.create<NestExpressApplication>(AppModule.forRoot(settings, clock, embedded), {
    abortOnError: false,
    autoFlushLogs: false,
    bufferLogs: true,
    bodyParser: false,
  });
  app.useLogger(app.get(JsonLogger));
  app.flushLogs();
  app.get(RequestLog).nameRoutes(Object.values(OAUTH_ROUTES));
  app.set('trust proxy', settings.isTrustedProxy);
  app.set('etag', false);
  app.disable('x-powered-by');
  app.use(securityHeaders(settings.publicUrl));
  // Before the body parser, because oidc-provider reads bodies itself.
  app.use(app.get(OAuthEndpoints).middleware);
  app.useBodyParser('json', { limit: MAX_BODY });
  app.use(markUnreadBody);
  serveOpenApi(app);
  return app;
}
