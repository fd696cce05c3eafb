import { execFileSync } from 'node:child_process';
import { existsSync, renameSync } from 'node:fs';

const template = '.cache/empty-database';

/** Creating an embedded database takes seconds, so every test server starts from a copy of one empty database. */
export default function createEmptyDatabase() {
  if (process.env.TEST_DATABASE_URL || existsSync(template)) return;
  const script = `import('./dist/platform/database/embedded-server.js')
    .then(({ EmbeddedServer }) => EmbeddedServer.start('${template}.new')).then((server) => server.stop())`;
  execFileSync(process.execPath, ['-e', script], { stdio: 'inherit' });
  renameSync(`${template}.new`, template);
}
