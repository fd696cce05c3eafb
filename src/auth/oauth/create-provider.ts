import { Logger } from '@nestjs/common';
import { timingSafeEqual } from 'node:crypto';
import { type Client, type Configuration, errors, interactionPolicy, type JWK, Provider } from 'oidc-provider';
import type { Clock } from '../../platform/clock.js';
import type { Database } from '../../platform/database/database.js';
import { isDatabaseUnavailable } from '../../platform/database/is-unavailable.js';
import { toProblem } from '../../platform/http/problem.filter.js';
import { normaliseClient } from './client-metadata.js';
import { errorPage } from './error-page.js';
import { CONSENT_API_PATH, CONSENT_PAGE_PATH, OAUTH_ROUTES, SERVER_METADATA_PATH } from './paths.js';
import type { ProtectedResource } from './protected-resource.js';
import type { PublicWeb } from './public-web.js';
import { hashClientSecret, storeFor } from './record-store.js';
import { accessAskedBy, OAUTH_SCOPES, scopeFor } from './scopes.js';

export interface ProviderParts {
  issuer: string;
  keys: { cookie: string; signing: JWK };
  database: Database;
  clock: Clock;
  resource: ProtectedResource;
  web: PublicWeb;
}

const HOUR = 3600;
const DAY = 24 * HOUR;
/** In seconds. A grant lasts for as long as it has a token. */
const LIFETIMES = {
  Interaction: HOUR,
  Session: HOUR,
  AuthorizationCode: 60,
  AccessToken: HOUR,
  RefreshToken: 90 * DAY,
  Grant: 100 * 365 * DAY,
};

const AUTHORIZATION_PARAMETERS = new Set([
  'client_id',
  'redirect_uri',
  'response_type',
  'state',
  'code_challenge',
  'code_challenge_method',
  'resource',
]);

const OFF = { enabled: false };
const INTERACTION_COOKIE = 'tallyback_consent';

function features({ resource }: ProviderParts): Configuration['features'] {
  return {
    clientIdMetadataDocument: { enabled: true, ack: 'draft-03', cacheDuration: { min: 300, max: DAY } },
    registration: { enabled: true, issueRegistrationAccessToken: false },
    revocation: { enabled: true, allowedPolicy: (_, client, token) => token.clientId === client.clientId },
    resourceIndicators: {
      defaultResource: (_, __, granted) => granted?.[0] ?? resource.audience,
      // Codex leaves `resource` out of a refresh.
      useGrantedResource: () => true,
      getResourceServerInfo: (_, indicator) => {
        if (!resource.isNamedBy(indicator)) throw new errors.InvalidTarget(`the resource must be ${resource.audience}`);
        return { audience: resource.audience, scope: scopeFor('write'), accessTokenFormat: 'opaque' };
      },
    },
    devInteractions: OFF,
    dPoP: OFF,
    pushedAuthorizationRequests: OFF,
    rpInitiatedLogout: OFF,
    userinfo: OFF,
  };
}

/** Every request is put to the person: an earlier consent is never reused. */
function interactions(): Configuration['interactions'] {
  const { Check, Prompt } = interactionPolicy;
  const undecided = new Check(
    'undecided',
    'consent is required',
    'consent_required',
    ({ oidc }) => !oidc.result?.consent,
  );
  return {
    policy: [new Prompt({ name: 'consent' }, undecided)],
    url: ({ cookies }, { uid }) => {
      // The provider's own cookie, which ties the request to this browser, reaches the page but not the page's API.
      const path = `${CONSENT_API_PATH}/${uid}`;
      cookies.set(INTERACTION_COOKIE, uid, {
        path,
        signed: true,
        sameSite: 'lax',
        maxAge: LIFETIMES.Interaction * 1000,
      });
      return `${CONSENT_PAGE_PATH}/${uid}`;
    },
  };
}

function configure(parts: ProviderParts): Configuration {
  const { keys, database, clock, web } = parts;
  return {
    adapter: (model: string) => storeFor(model, database, clock),
    routes: OAUTH_ROUTES,
    ttl: LIFETIMES,
    features: features(parts),
    interactions: interactions(),
    jwks: { keys: [keys.signing] },
    cookies: {
      keys: [keys.cookie],
      names: { interaction: INTERACTION_COOKIE, resume: 'tallyback_resume', session: 'tallyback_oauth' },
    },

    responseTypes: ['code'],
    pkce: { required: () => true },
    clientAuthMethods: ['none', 'client_secret_basic', 'client_secret_post', 'private_key_jwt'],
    clientDefaults: { id_token_signed_response_alg: 'ES256' },
    extraClientMetadata: {
      // The validator runs once for each property named here, before the provider's own checks.
      properties: ['normalised'],
      validator: (_, __, ___, metadata) => normaliseClient(metadata),
    },
    fetch: (url, options) => web.fetch(url as string, options),
    fetchResponseBodyLimits: { 'client_id metadata document': 16_384, jwks_uri: 65_536 },

    // Assistants do not ask for `offline_access`, yet must stay connected after the person signs out.
    issueRefreshToken: () => true,
    expiresWithSession: () => false,
    rotateRefreshToken: true,
    revokeGrantPolicy: () => true,
    // Removing a person deletes their grants, so every id that gets here is of someone who exists.
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    renderError: (context, error) => {
      context.type = 'html';
      context.body = errorPage(error);
    },
  };
}

/** Plain OAuth: what clients send of OpenID Connect is ignored, and none of it is advertised. */
const leaveOutOpenId: Parameters<Provider['use']>[0] = async (context, next) => {
  if (context.path === OAUTH_ROUTES.authorization) {
    const { query } = context;
    context.query = {
      ...Object.fromEntries(Object.entries(query).filter(([name]) => AUTHORIZATION_PARAMETERS.has(name))),
      ...(query.prompt === 'none' && { prompt: 'none' }),
      scope: scopeFor(accessAskedBy(query.scope)),
    };
  }
  await next();
  if (context.path === SERVER_METADATA_PATH && context.status === 200) {
    const entries = Object.entries(context.body as object).filter(([name]) => !/^(claim|id_token|subject)/.test(name));
    context.body = {
      ...Object.fromEntries(entries),
      scopes_supported: OAUTH_SCOPES,
      response_modes_supported: ['query'],
    };
  }
};

export function createProvider(parts: ProviderParts): Provider {
  const provider = new Provider(parts.issuer, configure(parts));
  provider.use(leaveOutOpenId);
  provider.on('server_error', (context, error) => {
    if (!isDatabaseUnavailable(error)) return Logger.error(error.stack, 'OAuth');
    const { status, headers, detail } = toProblem(error);
    context.status = status;
    context.set(headers);
    context.body = { error: 'temporarily_unavailable', error_description: detail };
  });

  // Its links and cookies follow PUBLIC_URL, whatever a proxy or a caller says that the host is.
  const { protocol, host } = new URL(parts.issuer);
  Object.defineProperties(provider.request, { protocol: { value: protocol.slice(0, -1) }, host: { value: host } });

  provider.Client.prototype.compareClientSecret = function (this: Client, secret) {
    return timingSafeEqual(Buffer.from(hashClientSecret(secret)), Buffer.from(this.clientSecret as string));
  };
  return provider;
}
