import { execFileSync, spawnSync } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import { onPostgres } from '../support/test-database.js';
import { until, Workload } from './workload.js';

/** A small file system that holds the database, and may be filled. Without it, a limit on file size stands in. */
const smallDisk = process.env.SMALL_DISK;
const canLimit = !onPostgres && spawnSync('prlimit', ['--version']).status === 0;

(smallDisk || canLimit ? describe : describe.skip)('a full disk', () => {
  const server = useServer();
  const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${server.process.pid}`, `--fsize=${bytes}:`]);
  const ballast = join(smallDisk ?? '', 'ballast');
  function* zeros() {
    for (;;) yield Buffer.alloc(1 << 20);
  }
  const fill = () => (smallDisk ? pipeline(zeros, createWriteStream(ballast)).catch(() => {}) : limitFiles(0));
  const makeRoom = () => (smallDisk ? rm(ballast) : limitFiles('unlimited'));

  test('is answered with 503 and named in the log, damages nothing, and needs no restart', async () => {
    const workload = await Workload.prepare(server);
    workload.start(server);
    try {
      await workload.progress();
      await fill();
      await until(() => workload.refusals.length > 30);
      await server.runJobs();
      await makeRoom();
      await workload.progress();
    } finally {
      await workload.stop();
    }
    expect(workload.refusals.filter((refusal) => !/answered 503.*out of space/.test(refusal))).toEqual([]);
    expect(server.output).toMatch(/No space left on device|File too large/);
    await workload.verify(server);

    await server.halt('SIGKILL');
    await server.start();
    await workload.verify(server);
    await ok(server.anonymous.get('/api/health'));
  });
});
