import type { RequestHandler } from 'express';
import helmet from 'helmet';

export function securityHeaders(publicUrl: string): RequestHandler {
  const setHeaders = helmet({
    contentSecurityPolicy: {
      // The defaults upgrade every request to https, which breaks a server on plain http.
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: ["'self'"],
        // Mantine, ECharts and Swagger UI all set inline styles.
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", 'data:', 'blob:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    // An assistant that opens the consent page in a popup must keep its handle on it.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    // With `no-referrer`, a browser may call the origin of our own writes "null".
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: publicUrl.startsWith('https:') && { includeSubDomains: false },
    xFrameOptions: { action: 'deny' },
  });
  return (request, response, next) =>
    setHeaders(request, response, (error) => {
      if (request.path.startsWith('/api/')) response.setHeader('Cache-Control', 'no-store');
      next(error);
    });
}
