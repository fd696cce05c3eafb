import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import { newToken } from '../tokens.js';

/** Keys that the first start generates, and that every replica then reads from the database. */
@Injectable()
export class SecretsService {
  constructor(private readonly database: Database) {}

  get(name: string, generate: () => string = newToken): Promise<string> {
    return this.database.locked(`secret ${name}`, async () => {
      const [stored] = await this.database.query<{ value: string }>('SELECT value FROM secret WHERE name = $1', [name]);
      if (stored) return stored.value;
      const value = generate();
      await this.database.query('INSERT INTO secret VALUES ($1, $2)', [name, value]);
      return value;
    });
  }
}
