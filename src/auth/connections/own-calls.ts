import type { IncomingMessage, Server } from 'node:http';
import { type Duplex, duplexPair } from 'node:stream';
import type { Caller } from '../caller.js';

const callers = new WeakMap<Duplex, Caller>();

/**
 * A connection to this process's own HTTP server, in memory, for one request on behalf of a caller who has just been
 * authenticated. That request needs no token, which spares asking the database again; every other check applies.
 */
export function connectAs(caller: Caller, server: Server): Duplex {
  const [clientEnd, serverEnd] = duplexPair();
  callers.set(serverEnd, caller);
  clientEnd.once('close', () => serverEnd.destroy());
  serverEnd.once('close', () => clientEnd.push(null));
  server.emit('connection', serverEnd);
  return clientEnd;
}

/** Nobody, for a request that came over the network. */
export const ownCallerOf = ({ socket }: IncomingMessage): Caller | undefined => callers.get(socket);
