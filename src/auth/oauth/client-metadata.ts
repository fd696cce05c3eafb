import type { ClientMetadata } from 'oidc-provider';

const MAX_NAME = 80;

/** The rest is either of no use here or, like `sector_identifier_uri`, would make the server fetch something. */
const KEPT = new Set([
  'client_id',
  'client_id_issued_at',
  'client_name',
  'client_secret',
  'client_secret_expires_at',
  'jwks',
  'jwks_uri',
  'redirect_uris',
  'token_endpoint_auth_method',
  'token_endpoint_auth_methods_supported',
  'token_endpoint_auth_signing_alg',
]);

/** One visible line, so that a name cannot reorder or push aside what the consent page says around it. */
function tidyName(name: unknown): string | undefined {
  if (typeof name !== 'string') return undefined;
  const visible = name
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, '')
    .trim();
  return [...visible].slice(0, MAX_NAME).join('') || undefined;
}

/** Makes, in place, one kind of client out of whatever an assistant registers or publishes. */
export function normaliseClient(metadata: ClientMetadata): void {
  for (const [key, value] of Object.entries(metadata)) {
    if (!KEPT.has(key) || value === null) delete metadata[key];
  }
  metadata.client_name = tidyName(metadata.client_name);
  // Only native clients may use their own URI scheme or any loopback port, and assistants rarely say that they are.
  metadata.application_type = 'native';
  metadata.grant_types = ['authorization_code', 'refresh_token'];
}
