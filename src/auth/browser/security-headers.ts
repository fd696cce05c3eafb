import type { RequestHandler } from 'express';
import helmet from 'helmet';
import { OwnRequest } from '../connections/own-request.js';

/** The one page that other sites may frame. It uses no session and changes nothing, so a click there does no harm. */
export const SHARE_PAGE = '/share';

function headersFor(publicUrl: string, { mayBeFramed }: { mayBeFramed: boolean }): ReturnType<typeof helmet> {
  return helmet({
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
        frameAncestors: mayBeFramed ? null : ["'none'"],
      },
    },
    // An assistant that opens the consent page in a popup must keep its handle on it.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    // With `no-referrer`, a browser may call the origin of our own writes "null".
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: publicUrl.startsWith('https:') && { includeSubDomains: false },
    xFrameOptions: !mayBeFramed && { action: 'deny' },
  });
}

export function securityHeaders(publicUrl: string): RequestHandler {
  const setUsualHeaders = headersFor(publicUrl, { mayBeFramed: false });
  const setShareHeaders = headersFor(publicUrl, { mayBeFramed: true });
  return (request, response, next) => {
    // No browser sees the answer to a tool's request.
    if (OwnRequest.callerOf(request)) return next();
    if (request.path.startsWith('/api/')) response.setHeader('Cache-Control', 'no-store');
    if (request.path !== SHARE_PAGE) return setUsualHeaders(request, response, next);
    response.setHeader('X-Robots-Tag', 'noindex');
    setShareHeaders(request, response, next);
  };
}
