import { Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import type { Interaction, InteractionResults } from 'oidc-provider';
import { Database } from '../../platform/database/database.js';
import { Problem } from '../../platform/http/problem.js';
import type { Caller } from '../caller.js';
import { ConnectionsService } from '../connections/connections.service.js';
import type { ApproveConsentDto, ConsentAnswerDto, ConsentRequestDto } from './consent.dto.js';
import { OAuthProvider } from './oauth-provider.js';
import { LOOPBACK_HOSTS } from './protected-resource.js';
import { accessAskedBy, scopeFor } from './scopes.js';

const MAX_ADDRESS = 300;

const noSuchRequest = (): Problem =>
  new Problem('not_found', 'This request is over, or began in another browser. Start again from your assistant.');

/** A client's request to connect, and the person's answer. */
@Injectable()
export class ConsentService {
  constructor(
    private readonly provider: OAuthProvider,
    private readonly connections: ConnectionsService,
    private readonly database: Database,
  ) {}

  /** Only in the browser that began it. Otherwise a stranger could begin one, send the link, and collect the code. */
  async find(request: Request, uid: string): Promise<Interaction> {
    const provider = await this.provider.get();
    const interaction = await provider.interactionDetails(request, request.res as Response).catch((error: Error) => {
      if (error.name !== 'SessionNotFound') throw error;
    });
    if (interaction?.uid !== uid) throw noSuchRequest();
    return interaction;
  }

  async describe({ params }: Interaction): Promise<ConsentRequestDto> {
    const provider = await this.provider.get();
    const client = await provider.Client.find(params.client_id as string).catch((error: Error) => {
      if (error.name !== 'InvalidClient') throw error;
    });
    if (!client) throw noSuchRequest();

    const publisher = URL.parse(client.clientId)?.host ?? null;
    const { protocol, host, hostname, pathname } = new URL(params.redirect_uri as string);
    const isWeb = protocol === 'https:' || protocol === 'http:';
    return {
      client: client.clientName ?? publisher ?? 'Unnamed client',
      publisher,
      // After an app's own scheme the host proves nothing, and some apps open whatever address follows.
      returnsTo: isWeb ? host : (host ? `${protocol}//${host}` : protocol + pathname).slice(0, MAX_ADDRESS),
      returnsLocally: !isWeb || LOOPBACK_HOSTS.includes(hostname),
      access: accessAskedBy(params.scope),
    };
  }

  async approve(caller: Caller, interaction: Interaction, choice: ApproveConsentDto): Promise<ConsentAnswerDto> {
    const { client, access } = await this.describe(interaction);
    if (choice.access === 'write' && access === 'read') {
      throw Problem.invalid({ field: 'access', message: 'must be read, which is all that the client asked for' });
    }
    const { Grant } = await this.provider.get();
    const accountId = caller.person.id;
    const grant = new Grant({ accountId, clientId: interaction.params.client_id as string });
    for (const resource of [interaction.params.resource as string | string[]].flat()) {
      grant.addResourceScope(resource, scopeFor(choice.access));
    }
    return this.database.transaction(async () => {
      grant.jti = await this.connections.create(caller, { ...choice, name: client, client });
      return answer(interaction, { login: { accountId, remember: false }, consent: { grantId: await grant.save() } });
    });
  }

  deny(interaction: Interaction): Promise<ConsentAnswerDto> {
    return answer(interaction, { error: 'access_denied', error_description: 'The person declined.' });
  }
}

async function answer(interaction: Interaction, result: InteractionResults): Promise<ConsentAnswerDto> {
  interaction.result = result;
  await interaction.persist();
  return { continueAt: new URL(interaction.returnTo).pathname };
}
