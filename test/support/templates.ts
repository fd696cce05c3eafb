// Creating and migrating an embedded database takes seconds, so tests start from copies.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

export const TEMPLATES = '.cache/databases';
export const EMPTY_TEMPLATE = `${TEMPLATES}/empty`;

/** Named after the migrations, so that a changed one is never missed. */
export function migratedTemplate() {
  const hash = createHash('sha256');
  for (const file of readdirSync('migrations')) hash.update(readFileSync(`migrations/${file}`));
  return `${TEMPLATES}/${hash.digest('hex').slice(0, 16)}`;
}
