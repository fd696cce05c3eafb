import { QueryFailedError } from 'typeorm';
import { distributeTables, workersOf } from '../citus/distribute-tables.js';
import { joinWorkers, parseWorker } from '../citus/join-workers.js';
import { OpenDatabase } from '../platform/database/open-database.js';
import { readSettings } from '../platform/settings.js';
import { StartupError } from '../platform/startup-error.js';
import { type Command, explainSystemError } from './command.js';

export const distribute: Command = {
  name: 'distribute',
  summary:
    'Spreads events and totals over the workers of a Citus cluster, by project. Repeat --worker for each new one.',
  options: { worker: { type: 'string', multiple: true } },

  async run(_, { worker = [] }) {
    const added = (worker as string[]).map(parseWorker);
    const settings = readSettings();
    if (!settings.databaseUrl) {
      throw new StartupError('The embedded database cannot be distributed. Set DATABASE_URL to a Citus coordinator.');
    }

    const database = await OpenDatabase.open(settings);
    const runner = database.dataSource.createQueryRunner();
    try {
      await runner.query('SET statement_timeout = 0');
      await joinWorkers(runner, added);
      const workers = await workersOf(runner);
      if (workers.length === 0) throw new StartupError('Citus has no workers yet. Name each with --worker host:port.');

      const moved = await runner.manager.transaction(() => distributeTables(runner));
      console.log(moved.length > 0 ? `Distributed ${moved.join(', ')}.` : 'The tables were distributed already.');
      console.log(`Workers: ${workers.join(', ')}.`);
    } catch (error) {
      if (error instanceof QueryFailedError) throw new StartupError(`No table was distributed: ${error.message}`);
      explainSystemError('No table was distributed')(error as Error);
    } finally {
      await runner.release();
      await database.close();
    }
  },
};
