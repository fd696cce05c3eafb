import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { Api, ok } from './api.js';
import { createDatabase, type TestDatabase } from './test-database.js';

export const ADMIN = { email: 'admin@example.com', password: 'a password for tests' };

interface ServerOptions {
  env?: Record<string, string>;
  /** The instant at which the clock stands still. Without it, the clock runs. */
  now?: string;
  /** Another server's database, for replicas. */
  database?: TestDatabase;
}

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** The built server in a process of its own, on a database of its own. */
export class TestServer {
  url!: string;
  database!: TestDatabase;
  process!: ChildProcess;
  anonymous!: Api;
  admin!: Api;
  /** Everything that the server has printed. */
  output = '';
  private calls = 0;
  private pending = new Map();

  constructor(private options: ServerOptions = {}) {}

  async start() {
    this.database ??= this.options.database ?? (await createDatabase());
    this.url ??= `http://127.0.0.1:${await freePort()}`;
    const env = {
      PATH: process.env.PATH,
      PORT: new URL(this.url).port,
      PUBLIC_URL: this.url,
      ADMIN_EMAIL: ADMIN.email,
      ADMIN_PASSWORD: ADMIN.password,
      TEST_NOW: this.options.now,
      ...this.database.env,
      ...this.options.env,
    };
    // Source maps add a fifth to the time of a start.
    const execArgv = process.env.SERVER_OUTPUT ? ['--enable-source-maps'] : [];
    this.process = fork('test/support/server-process.js', { env, execArgv, silent: true, serialization: 'advanced' });
    for (const stream of [this.process.stdout!, this.process.stderr!]) {
      stream.on('data', (chunk) => {
        this.output += chunk;
        if (process.env.SERVER_OUTPUT) process.stderr.write(chunk);
      });
    }
    await new Promise((resolve, reject) => {
      this.process.once('message', resolve);
      this.process.once('close', () => reject(new Error(`The server did not start:\n${this.output}`)));
    });
    this.process.on('message', (answer: { id: number }) => this.pending.get(answer.id)(answer));

    this.anonymous = new Api(this.url);
    if (env.ADMIN_EMAIL) this.admin ??= await this.signIn(ADMIN);
    return this;
  }

  /** Ends the process and keeps the database, so that `start` can follow. */
  async halt(signal: NodeJS.Signals = 'SIGTERM') {
    if (this.process?.kill(signal)) await once(this.process, 'exit');
  }

  async stop() {
    await this.halt();
    if (!this.options.database) await this.database?.drop();
  }

  async signIn(credentials: { email: string; password: string }) {
    const response = await this.anonymous.post('/api/auth/login', credentials).expect(200);
    return this.anonymous.with({ Cookie: response.get('Set-Cookie')![0].split(';')[0] });
  }

  createProject(settings: object = {}) {
    return ok(
      this.admin.post('/api/projects', { name: 'Shop', domains: ['example.com'], timezone: 'UTC', ...settings }),
    );
  }

  /** A new API key of the admin's, and the API as that connection. */
  async connect(projects: { id: string }[], access = 'write', name = 'Agent') {
    const projectIds = projects.map(({ id }) => id);
    const { id, token } = await ok(this.admin.post('/api/api-keys', { name, projectIds, access }));
    return { id, token, api: this.anonymous.with({ Authorization: `Bearer ${token}` }) };
  }

  /** Stops the clock at an instant. The admin signs in again, as weeks may have passed: use the new `admin`. */
  async setTime(instant: string | Date) {
    this.options = { ...this.options, now: new Date(instant).toISOString() };
    await this.call('platform/clock#Clock', 'set', new Date(instant));
    if (this.admin && (await this.admin.get('/api/projects')).status === 401) this.admin = await this.signIn(ADMIN);
  }

  runJobs() {
    return this.call('platform/background-jobs#BackgroundJobs', 'runAll');
  }

  sql(text: string, values: unknown[] = []) {
    return this.call('platform/database/database#Database', 'query', text, values);
  }

  /** How many of the database's sessions wait for a lock. */
  async blockedSessions() {
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
    return (await this.sql(waiting)).length;
  }

  /** Calls a provider's method (`file#Class`), or an exported function that takes the app first (`file`). */
  async call(provider: string, method: string, ...args: unknown[]) {
    const id = ++this.calls;
    this.process.send({ id, provider, method, args });
    const { result, error } = await new Promise<Record<string, never>>((resolve) => this.pending.set(id, resolve));
    this.pending.delete(id);
    if (error) throw new Error(error);
    return result;
  }
}

/** One server for the tests of a file or a `describe`. */
export function useServer(options?: ServerOptions) {
  const server = new TestServer(options);
  beforeAll(() => server.start());
  afterAll(() => server.stop());
  return server;
}
