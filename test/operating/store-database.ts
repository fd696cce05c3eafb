// Makes the stored database of this version, for upgrade.test.ts. Run it with: npm run store-database
import { readFileSync, writeFileSync } from 'node:fs';
import { TestServer } from '../support/server.js';
import { succeed } from './command.js';
import { makeHistory } from './history.js';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const stored = `test/operating/stored/${version}`;

const server = await new TestServer().start();
try {
  const history = await makeHistory(server);
  await server.sql('TRUNCATE secret, session');
  writeFileSync(`${stored}.backup`, await succeed(server.database, ['backup', '-']));
  writeFileSync(`${stored}.json`, `${JSON.stringify(history, null, 2)}\n`);
  console.log(`Wrote ${stored}.backup and ${stored}.json.`);
} finally {
  await server.stop();
}
