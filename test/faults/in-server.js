// Runs inside the server's process, through `server.call`.
import { Database } from '../../dist/platform/database/database.js';

export async function timeLimits(app) {
  const database = app.get(Database);
  const show = async () => (await database.query('SHOW statement_timeout'))[0].statement_timeout;
  return { snapshot: await database.snapshot(show), otherwise: await show() };
}
