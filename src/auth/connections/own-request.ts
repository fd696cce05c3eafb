import { IncomingMessage } from 'node:http';
import { Socket } from 'node:net';
import type { Caller } from '../caller.js';

const UNCONNECTED = new Socket();

/**
 * A request that the server makes to its own API, for the caller of a request that it has just authenticated. It has no
 * token, which spares asking the database again. Every other check applies, and none can come from the network.
 */
export class OwnRequest extends IncomingMessage {
  // Express replaces a request's prototype, so `instanceof` would not do.
  readonly #caller: Caller;

  constructor(caller: Caller) {
    super(UNCONNECTED);
    this.#caller = caller;
  }

  static callerOf(request: IncomingMessage): Caller | undefined {
    return #caller in request ? request.#caller : undefined;
  }
}
