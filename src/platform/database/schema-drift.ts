import type { INestApplicationContext } from '@nestjs/common';
import { DataSource } from 'typeorm';

/** The SQL that would make the migrated schema match the entities. It should be none. */
export async function findSchemaDrift(app: INestApplicationContext): Promise<string[]> {
  const { upQueries } = await app.get(DataSource).driver.createSchemaBuilder().log();
  return upQueries.map(({ query }) => query);
}
