import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Api, ok } from '../support/api.js';
import { ADMIN, freePort } from '../support/server.js';
import { createDatabase, onPostgres } from '../support/test-database.js';

// Closing a month takes the embedded database several times as long, and shows nothing more.
(onPostgres ? test : test.skip)('--demo adds a shop with 30 days of traffic and a run to undo', async () => {
  const [database, port] = await Promise.all([createDatabase(), freePort()]);
  const env = { ...database.env, PORT: String(port), ADMIN_EMAIL: ADMIN.email, ADMIN_PASSWORD: ADMIN.password };
  const server = spawn(process.execPath, ['dist/main.js', '--demo'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    await new Promise((resolve, reject) => {
      server.stdout.on('data', (output) => String(output).includes('is ready') && resolve(null));
      server.once('exit', () => reject(new Error('The server ended')));
    });
    const anonymous = new Api(`http://127.0.0.1:${port}`);
    const [cookie] = (await anonymous.post('/api/auth/login', ADMIN)).get('Set-Cookie')[0].split(';');
    const admin = anonymous.with({ Cookie: cookie });
    const shop = admin.in((await ok(admin.get('/api/projects'))).items[0]);

    const { rows } = await ok(shop.post('/query', { period: '30d', metrics: ['visitors'], groupBy: ['day'] }));
    // Just after midnight, today may have nobody yet.
    expect(rows.filter(({ visitors }) => visitors > 100).length).toBeGreaterThanOrEqual(28);

    const [run] = (await ok(shop.get('/setup-runs'))).items;
    const { counts } = await ok(shop.post(`/setup-runs/${run.id}/undo`, { dryRun: false }));
    expect([run.actor.type, counts]).toMatchObject(['connection', { deleted: 6, reverted: 1, skipped: 4 }]);
  } finally {
    if (server.kill()) await once(server, 'exit');
    await database.drop();
  }
});
