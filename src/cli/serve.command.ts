import { Logger } from '@nestjs/common';
import { LinksService } from '../auth/links/links.service.js';
import { createApp } from '../create-app.js';
import { DemoShop } from '../demo/demo-shop.js';
import { MovableClock } from '../platform/clock.js';
import { readSettings } from '../platform/settings.js';
import { StartupError } from '../platform/startup-error.js';
import type { Command } from './command.js';

export const serve: Command = {
  name: 'serve',
  summary: 'Serves the web app, the API and MCP. This is the default. --demo adds a shop with generated traffic.',
  options: { demo: { type: 'boolean' } },

  async run(_, { demo }) {
    const settings = readSettings();
    const clock = new MovableClock();
    const app = await createApp(settings, clock);
    // Node would print the error with all of its fields, and a database error has the query's values among them.
    process.on('uncaughtException', (error) => {
      Logger.fatal(error, 'Process');
      process.exit(1);
    });
    await app.enableShutdownHooks().init();
    if (demo && !(await app.get(DemoShop).exists())) {
      console.log('Adding the demo shop, with 30 days of traffic…');
      await app.get(DemoShop).add(clock);
    }
    await app.listen(settings.port, settings.host).catch(async (error: NodeJS.ErrnoException) => {
      if (error.syscall !== 'listen') throw error;
      await app.close();
      throw new StartupError(`Cannot listen: ${error.message}. Choose another PORT or HOST.`);
    });

    const link = await app.get(LinksService).issueForFirstAdmin();
    const welcome = link ? `\n\nNobody has an account yet. To become the admin, open\n  ${link.url}` : '';
    console.log(`Tallyback is ready.
  Web app     ${settings.publicUrl}/
  Swagger UI  ${settings.publicUrl}/api/docs
  MCP         ${settings.publicUrl}/mcp${welcome}`);
  },
};
