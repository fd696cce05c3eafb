import { createHash, randomBytes } from 'node:crypto';

export const newToken = (prefix = ''): string => prefix + randomBytes(32).toString('base64url');

export const triesBearer = (authorization: string | undefined): boolean => /^bearer /i.test(authorization ?? '');

/** Tokens are long and random, so a fast hash is enough to make a stolen table useless. */
export const hashToken = (token: string): Buffer => createHash('sha256').update(token).digest();
