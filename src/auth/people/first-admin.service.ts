import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { hash } from '@node-rs/argon2';
import { v7 as uuid } from 'uuid';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { Settings } from '../../platform/settings.js';
import { Person } from './person.entity.js';

@Injectable()
export class FirstAdminService implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const { firstAdmin } = this.settings;
    await this.database.locked('first admin', async () => {
      if (!firstAdmin || (await this.database.manager.exists(Person))) return;
      await this.database.manager.insert(Person, {
        id: uuid(),
        email: firstAdmin.email.toLowerCase(),
        name: firstAdmin.email,
        passwordHash: await hash(firstAdmin.password),
        isAdmin: true,
        createdAt: this.clock.now(),
      });
    });
  }
}
