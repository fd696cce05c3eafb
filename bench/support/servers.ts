import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ok } from '../../test/support/api.js';
import { TestServer } from '../../test/support/server.js';
import { startOf } from '../traffic/day.js';
import { FUNNEL, HOST } from '../traffic/site.js';

const RULES = ['Add to cart', 'Filter', 'Compare'];

async function embeddedDatabase() {
  const folder = await mkdtemp(join(tmpdir(), 'tallyback-bench-'));
  return { env: { DATA_DIR: folder }, drop: () => rm(folder, { recursive: true }) };
}

/**
 * Yields what `measure` does, given a new server whose clock stands at the start of day 0. With BENCH_KEEP set, its
 * database stays, to be profiled.
 */
export async function* onServer<Result>(
  measure: (server: TestServer) => AsyncIterable<Result>,
  { embedded = false } = {},
) {
  const database = embedded ? await embeddedDatabase() : undefined;
  const server = new TestServer({ now: new Date(startOf(0)).toISOString(), database });
  try {
    yield* measure(await server.start());
  } finally {
    await server.halt();
    if (process.env.BENCH_KEEP) console.error('Kept', server.database.env);
    else await server.database?.drop();
  }
}

export interface Shop {
  id: string;
  funnelId: string;
}

/** A project with one funnel, and a few rules that are named as their buttons are. */
export async function createShop(server: TestServer): Promise<Shop> {
  const project = await server.createProject({ domains: [HOST] });
  const api = server.admin.in(project);
  for (const name of RULES) {
    await ok(api.post('/rules', { name, conditions: [{ field: 'text', op: 'equals', value: name }] }));
  }
  const steps = FUNNEL.map((path) => ({ type: 'page', path }));
  return { id: project.id, funnelId: (await ok(api.post('/funnels', { name: 'Checkout', steps }))).id };
}
