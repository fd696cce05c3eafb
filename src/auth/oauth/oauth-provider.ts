import { Injectable, type OnModuleInit } from '@nestjs/common';
import { generateKeyPairSync } from 'node:crypto';
import type { JWK, Provider } from 'oidc-provider';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { Settings } from '../../platform/settings.js';
import { SecretsService } from '../secrets/secrets.service.js';
import type { ProviderParts } from './create-provider.js';
import { ProtectedResource } from './protected-resource.js';
import { PublicWeb } from './public-web.js';

const newSigningKey = (): string =>
  JSON.stringify(generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'jwk' }));

/** Holds the oidc-provider. It is large and no token check needs it, so it is loaded on first use. */
@Injectable()
export class OAuthProvider implements OnModuleInit {
  private keys!: ProviderParts['keys'];
  private provider?: Promise<Provider>;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly secrets: SecretsService,
    private readonly resource: ProtectedResource,
    private readonly web: PublicWeb,
  ) {}

  async onModuleInit(): Promise<void> {
    this.keys = {
      cookie: await this.secrets.get('oauth cookies'),
      signing: JSON.parse(await this.secrets.get('oauth signing key', newSigningKey)) as JWK,
    };
  }

  get(): Promise<Provider> {
    const { settings, keys, database, clock, resource, web } = this;
    this.provider ??= import('./create-provider.js').then(({ createProvider }) =>
      createProvider({ issuer: settings.publicUrl, keys, database, clock, resource, web }),
    );
    return this.provider;
  }
}
