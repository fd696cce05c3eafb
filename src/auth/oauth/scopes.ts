export const OAUTH_SCOPES = ['read', 'write'] as const;
export type OAuthAccess = (typeof OAUTH_SCOPES)[number];

/** Writing includes reading. */
export const scopeFor = (access: OAuthAccess): string => (access === 'write' ? 'read write' : 'read');

/** Clients add scopes that mean nothing here, or name none. Only one that asks to read and not to write is held to it. */
export function accessAskedBy(scope: unknown): OAuthAccess {
  const asked = typeof scope === 'string' ? scope.split(' ') : [];
  return asked.includes('read') && !asked.includes('write') ? 'read' : 'write';
}
