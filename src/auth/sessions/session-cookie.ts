import { parse } from 'cookie';
import type { CookieOptions, Request } from 'express';

export const SESSION_COOKIE = 'tallyback_session';

export const sessionToken = (request: Request): string | undefined =>
  parse(request.headers.cookie ?? '')[SESSION_COOKIE];

/** Lax, because an assistant sends people here from its own site, and they should arrive signed in. */
export const cookieOptions = (publicUrl: string): CookieOptions => ({
  httpOnly: true,
  sameSite: 'lax',
  secure: publicUrl.startsWith('https:'),
});
