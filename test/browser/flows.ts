// Starting a server and a browser costs more than most tests do, so the `*.flows.ts` files of a folder share theirs.
import { readdirSync } from 'node:fs';
import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import { useWebApp } from '../support/web-app.js';

export const server = useServer();
export const open = useWebApp(server);

async function deleteProjects() {
  const { items } = await ok(server.admin.get('/api/projects'));
  for (const project of items) await ok(server.admin.in(project).delete(''));
}

/** Each file starts without projects. Run one with `-t app/undo`. */
export function runFlows(folder: string) {
  for (const file of readdirSync(`test/browser/${folder}`).filter((name) => name.endsWith('.flows.ts'))) {
    describe(`${folder}/${file}`, () => {
      beforeAll(deleteProjects);
      jest.requireActual(`./${folder}/${file}`);
    });
  }
}
