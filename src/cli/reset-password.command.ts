import { LinksService } from '../auth/links/links.service.js';
import { PeopleModule } from '../auth/people/people.module.js';
import { PeopleService } from '../auth/people/people.service.js';
import { tidyEmail } from '../auth/people/person.dto.js';
import { StartupError } from '../platform/startup-error.js';
import type { Command } from './command.js';
import { withModules } from './with-modules.js';

export const resetPassword: Command = {
  name: 'reset-password',
  summary: 'Prints a one-time link that sets a new password. With the embedded database, stop the server first.',
  operands: ['email'],

  run: ([email = '']) =>
    withModules([PeopleModule], async (app) => {
      const people = app.get(PeopleService);
      const person = await people.findByEmail(tidyEmail(email));
      if (!person) {
        const admins = (await people.adminEmails()).join(', ');
        const hint = admins ? `The admins are: ${admins}` : 'This database has nobody: check DATABASE_URL or DATA_DIR.';
        throw new StartupError(`Nobody has the address ${email}. ${hint}`);
      }
      const { url, expiresAt } = await app.get(LinksService).issueFor(person.id, null);
      console.log(`With the server running, open this link before ${expiresAt.toISOString()}:\n  ${url}`);
    }),
};
