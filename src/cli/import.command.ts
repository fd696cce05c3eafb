import type { INestApplicationContext } from '@nestjs/common';
import { SingleBar } from 'cli-progress';
import { open, readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { DATE_ORDERS } from '../imports/files/dates.js';
import { isTableName } from '../imports/files/unpack.js';
import type { Upload } from '../imports/files/upload.js';
import type { ImportDto } from '../imports/import.dto.js';
import { ImportsModule } from '../imports/imports.module.js';
import { ImportsService } from '../imports/imports.service.js';
import { Database } from '../platform/database/database.js';
import { Problem } from '../platform/http/problem.js';
import { StartupError } from '../platform/startup-error.js';
import { Project } from '../projects/project.entity.js';
import { counted, listed } from '../setup-runs/words.js';
import { type Command, explainSystemError } from './command.js';
import { withModules } from './with-modules.js';

async function findProject(app: INestApplicationContext, given: string): Promise<Project> {
  const projects = await app.get(Database).manager.find(Project, { order: { createdAt: 'ASC' } });
  const [project, another] = projects.filter(({ id, domains }) => [id, ...domains].includes(given.toLowerCase()));
  if (project && !another) return project;
  const known = projects.map(({ id, domains }) => `\n  ${id}  ${domains.join(' ')}`).join('');
  const hint = known ? `Give one of these ids:${known}` : 'This database has none: check DATABASE_URL or DATA_DIR.';
  throw new StartupError(`${another ? 'Several projects have' : 'No project has'} the id or domain ${given}. ${hint}`);
}

async function openFiles(path: string): Promise<Upload[]> {
  const isFolder = (await stat(path)).isDirectory();
  const paths = isFolder ? (await readdir(path)).filter(isTableName).map((name) => join(path, name)) : [path];
  if (paths.length === 0) throw new StartupError(`${path} holds no CSV files.`);
  return Promise.all(paths.map(async (one) => ({ originalname: basename(one), handle: await open(one) })));
}

async function follow(imports: ImportsService, project: Project, started: ImportDto): Promise<ImportDto> {
  const bar = new SingleBar({ format: '[{bar}] {percentage}%  {duration_formatted}', noTTYOutput: true });
  let isInterrupted = false;
  process.once('SIGINT', () => (isInterrupted = true));
  bar.start(1, 0);
  try {
    for (let state = started; !isInterrupted; state = await imports.get(project.id, state.id)) {
      bar.update(state.progress);
      if (state.status !== 'running') return state;
      await setTimeout(200);
    }
    // Stopping alone would come too late for an import in its last step.
    await imports.remove(project.id, started.id);
    throw new StartupError('Stopped. Nothing was imported.');
  } finally {
    bar.stop();
  }
}

function describe({ dryRun, days, from, to, totals, skippedDays, notes }: ImportDto): string {
  const figures = Object.entries(totals).filter(([, total]) => total !== null);
  return [
    days === 0 && 'There is no new day to import.',
    days > 0 && `${dryRun ? 'Would import' : 'Imported'} ${counted(days, 'day')}, from ${from} to ${to}.`,
    ...(days > 0 ? figures.map(([name, total]) => `  ${name.padEnd(10)} ${total}`) : []),
    skippedDays.length > 0 && `Left out, as the project already has data for them: ${listed(skippedDays)}.`,
    ...notes,
    dryRun && days > 0 && 'This was a preview. Add --yes to import.',
  ]
    .filter(Boolean)
    .join('\n');
}

export const importHistory: Command = {
  name: 'import',
  summary:
    'Previews an export of Plausible or Umami (a file or a folder) for a project (its id or domain), and with --yes ' +
    'imports it. With the embedded database, stop the server first.',
  operands: ['project', 'file'],
  options: { yes: { type: 'boolean' }, 'date-order': { type: 'string' } },

  async run([given = '', path = ''], { yes, 'date-order': order }) {
    const dateOrder = DATE_ORDERS.find((one) => one === order);
    if (order !== dateOrder) throw new StartupError(`--date-order must be ${DATE_ORDERS.join(' or ')}.`);
    const uploads = await openFiles(path).catch(explainSystemError('Nothing was imported'));
    await withModules([ImportsModule], async (app) => {
      const imports = app.get(ImportsService);
      const project = await findProject(app, given);
      const result = await follow(imports, project, await imports.start(project, uploads, { dryRun: !yes, dateOrder }));
      if (result.error) throw new StartupError(result.error);
      console.log(describe(result));
    }).catch((error) => {
      throw error instanceof Problem ? new StartupError(error.detail) : error;
    });
  },
};
