import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Settings } from '../../platform/settings.js';
import { hashPassword } from './passwords.service.js';
import { PeopleService } from './people.service.js';
import { tidyEmail } from './person.dto.js';

/** Creates the admin that the settings name, while nobody exists. Later starts leave their password alone. */
@Injectable()
export class FirstAdminService implements OnApplicationBootstrap {
  constructor(
    private readonly people: PeopleService,
    private readonly settings: Settings,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const { firstAdmin } = this.settings;
    await this.people.withLock(async () => {
      if (!firstAdmin || (await this.people.anyoneExists())) return;
      await this.people.create(
        { email: tidyEmail(firstAdmin.email), isAdmin: true },
        await hashPassword(firstAdmin.password),
      );
    });
  }
}
