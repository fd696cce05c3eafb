import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** The network between a server and its PostgreSQL, on loopback, which a test can break. */
export class Relay {
  url: string;
  private state: 'open' | 'refusing' | 'silent' = 'open';
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ allowHalfOpen: true, noDelay: true }, (near) => this.accept(near));

  constructor(private readonly target: string) {}

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const url = new URL(this.target);
    url.host = `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    this.url = url.href;
    return this;
  }

  /** Closes every connection, and takes no new one. */
  refuse() {
    this.state = 'refusing';
    for (const socket of this.sockets) socket.destroy();
  }

  /** Passes nothing on, not even that one side hung up. The present connections stay so for good. */
  fallSilent() {
    this.state = 'silent';
    for (const socket of this.sockets) socket.unpipe().resume().removeAllListeners('close');
  }

  reopen() {
    this.state = 'open';
  }

  stop() {
    this.refuse();
    this.server.close();
  }

  private accept(near: Socket) {
    this.sockets.add(near.on('error', () => {}));
    if (this.state === 'refusing') return near.resetAndDestroy();
    if (this.state === 'silent') return near.resume();
    const { hostname, port } = new URL(this.target);
    const far = connect({ port: Number(port || 5432), host: hostname, noDelay: true });
    this.sockets.add(far.on('error', () => {}));
    near.on('close', () => far.destroy());
    far.on('close', () => near.destroy());
    near.pipe(far).pipe(near);
  }
}
