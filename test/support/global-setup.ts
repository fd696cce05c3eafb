import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { EMPTY_TEMPLATE, migratedTemplate, TEMPLATES } from './templates.ts';

const runScript = (script: string) => execFileSync(process.execPath, ['-e', `(async () => { ${script} })()`]);

export default function createTemplates() {
  const draft = `${TEMPLATES}/draft`;
  if (process.env.TEST_DATABASE_URL || existsSync(migratedTemplate())) return;
  rmSync(TEMPLATES, { recursive: true, force: true });

  runScript(`
    const { EmbeddedServer } = await import('./dist/platform/database/embedded-server.js');
    await (await EmbeddedServer.start('${EMPTY_TEMPLATE}')).stop()`);
  cpSync(EMPTY_TEMPLATE, draft, { recursive: true });
  runScript(`
    const { OpenDatabase } = await import('./dist/platform/database/open-database.js');
    await (await OpenDatabase.open({ dataDir: '${draft}' })).close()`);
  renameSync(draft, migratedTemplate());
}
