// The server, the tracker and the web app run in different places, so each has a tsconfig.json of its own.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

for (const folder of ['.', 'web/tracker', 'web/app'].filter(existsSync)) {
  execSync(`tsc -p ${folder}`, { stdio: 'inherit' });
}
