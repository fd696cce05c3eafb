import { Injectable } from '@nestjs/common';
import { ConnectionsService } from '../auth/connections/connections.service.js';
import { mayReach } from '../auth/scopes/connection-endpoints.js';
import { Problem } from '../platform/http/problem.js';

export const needsKey = (detail: string): Problem =>
  new Problem('unauthenticated', detail).withHeader('WWW-Authenticate', 'Bearer');

@Injectable()
export class IngestKeys {
  private readonly checks = new Map<string, { running: Promise<void>; next?: Promise<void> }>();

  constructor(private readonly connections: ConnectionsService) {}

  /**
   * Refuses a key that may not send events to the project. Requests that arrive during a check share the next one,
   * not the running one, which could have begun before a revocation.
   */
  check(token: string, projectId: string): Promise<void> {
    const key = `${projectId} ${token}`;
    const current = this.checks.get(key);
    if (!current) {
      const running = this.ask(token, projectId).finally(() => this.checks.delete(key));
      this.checks.set(key, { running });
      return running;
    }
    const askAgain = (): Promise<void> => this.check(token, projectId);
    return (current.next ??= current.running.then(askAgain, askAgain));
  }

  private async ask(token: string, projectId: string): Promise<void> {
    const caller = await this.connections.authenticate(token);
    if (!caller?.connection) throw needsKey('This key is unknown or revoked. Create an API key with ingest access.');
    if (!mayReach(caller.connection.access, 'POST /api/events')) {
      throw new Problem('forbidden', 'Only a key with ingest access can send events. Ask a person to create one.');
    }
    // The list leaves out projects in which the key's owner is no longer an editor.
    if (!caller.connection.projectIds.includes(projectId)) {
      throw new Problem('not_found', 'This key is for no project with this id, or its owner is not an editor there.');
    }
  }
}
