import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Api, ok } from '../support/api.js';
import { PASSWORD, tokenOf } from '../support/people.js';
import { freePort } from '../support/server.js';
import { createDatabase } from '../support/test-database.js';

// The first test starts the command five times.
jest.setTimeout(300_000);

let database, port, api;
const running = new Set();

beforeAll(async () => {
  [database, port] = [await createDatabase(), await freePort()];
  api = new Api(`http://127.0.0.1:${port}`);
});
afterAll(async () => {
  await stopAll();
  await database.drop();
});

const stopAll = () => Promise.all([...running].map((child) => child.kill() && once(child, 'close')));

/** Runs the built command until it ends or serves. */
function tallyback(...args: string[]) {
  const child = spawn(process.execPath, ['dist/main.js', ...args], { env: { ...database.env, PORT: port } });
  running.add(child);
  let output = '';
  return new Promise((resolve) => {
    const done = (status?) => resolve({ status, output, url: output.match(/http\S+#\S+/)?.[0] });
    child.stderr.on('data', (chunk) => (output += chunk));
    child.stdout.on('data', (chunk) => (output += chunk).includes('is ready') && done());
    child.on('close', (status) => running.delete(child) && done(status));
  });
}

const accept = (link, body) => api.post('/api/auth/link/accept', { token: tokenOf(link), password: PASSWORD, ...body });

test('each start prints a link until the first admin exists, and a locked-out admin gets a reset', async () => {
  const first = await tallyback();
  expect(first.url).toContain(`http://localhost:${port}/welcome#`);
  await stopAll();
  const second = await tallyback('serve');
  await accept(second, {}).expect(400);
  const email = 'admin@example.com';
  expect(await ok(accept(second, { email }))).toMatchObject({ email, isAdmin: true });
  await accept(first, { email: 'other@example.com' }).expect(404);
  await stopAll();

  expect(await tallyback('reset-password', 'typo@example.com')).toMatchObject({
    status: 1,
    output: 'Nobody has the address typo@example.com. The admins are: admin@example.com\n',
  });
  const reset = await tallyback('reset-password', 'Admin@example.com');
  expect(reset.status).toBe(0);
  expect((await tallyback()).url).toBeUndefined();
  await accept(reset, { password: 'a brand new password' }).expect(200);
  await api.post('/api/auth/login', { email, password: 'a brand new password' }).expect(200);
});

test('a wrong call says how to call it', async () => {
  const usage = expect.stringContaining('tallyback reset-password <email>');
  const answers = await Promise.all([tallyback('--help'), tallyback('reset'), tallyback('reset-password')]);
  expect(answers).toMatchObject([0, 1, 1].map((status) => ({ status, output: usage })));
});
