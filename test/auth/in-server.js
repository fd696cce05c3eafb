// Runs inside the server's process: `server.call('../test/auth/in-server', name)`.
import { PublicWeb } from '../../dist/auth/oauth/public-web.js';
import { ACCESS } from '../../dist/platform/http/endpoint.decorator.js';

/** Every route that Express has, documented or not, with the access that its handler declares. */
export function listExpressRoutes(app) {
  const { stack } = app.getHttpAdapter().getInstance().router;
  return stack.flatMap(({ route }) =>
    (route?.stack ?? []).map(({ method = 'all', handle }) => ({
      endpoint: `${method.toUpperCase()} ${route.path}`,
      access: Reflect.getMetadata(ACCESS, handle),
    })),
  );
}

/** Lets the test's own loopback server stand in for a public one. */
export function takeLoopbackForPublic(app) {
  app.get(PublicWeb).isPublic = (address) => address === '127.0.0.1';
}
