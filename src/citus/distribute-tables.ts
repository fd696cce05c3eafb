import type { QueryRunner } from 'typeorm';

/**
 * The one rule: a table with a `project_id` and no foreign key, in either direction, is distributed by project. The
 * days are among them, because a report has one snapshot on each machine, and must see days and events in the same.
 */
export const TABLES_BY_PROJECT = `
  SELECT c.oid FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = 'project_id'
  WHERE c.relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
    AND c.relkind IN ('r', 'p') AND NOT c.relispartition
    AND NOT EXISTS (SELECT FROM pg_constraint WHERE contype = 'f' AND c.oid IN (conrelid, confrelid))`;

const TABLES = `
  SELECT oid::regclass::text AS name, oid IN (SELECT logicalrelid FROM pg_dist_partition) AS "isDistributed"
  FROM (${TABLES_BY_PROJECT}) tables ORDER BY 2 DESC, 1`;

const SETTINGS = {
  // One connection to each worker: a backup reads it in one snapshot, and a migration may mix any kinds of statement.
  'citus.multi_shard_modify_mode': 'sequential',
  // The planner settings of reports and of the close must reach the worker that runs them.
  'citus.propagate_set_commands': 'local',
};

interface Table {
  name: string;
  isDistributed: boolean;
}

/** As `host:port`. None where the database does not have Citus. */
export async function workersOf({ manager }: QueryRunner): Promise<string[]> {
  const extensions = await manager.query<unknown[]>(`SELECT FROM pg_extension WHERE extname = 'citus'`);
  if (extensions.length === 0) return [];
  const workers = await manager.query<{ address: string }[]>(`
    SELECT nodename || ':' || nodeport AS address FROM pg_dist_node
    WHERE groupid <> 0 AND isactive AND noderole = 'primary' ORDER BY 1`);
  return workers.map(({ address }) => address);
}

/** Moves to the workers whatever is not there yet, within the caller's transaction, and returns the names of those. */
export async function distributeTables(runner: QueryRunner): Promise<string[]> {
  const database = runner.dataSource.driver.escape((await runner.getCurrentDatabase()) as string);
  for (const [name, value] of Object.entries(SETTINGS)) {
    await runner.query('SELECT set_config($1, $2, true)', [name, value]);
    await runner.query(`ALTER DATABASE ${database} SET ${name} = '${value}'`);
  }

  const tables = await runner.manager.query<Table[]>(TABLES);
  const waiting = tables.filter(({ isDistributed }) => !isDistributed).map(({ name }) => name);
  for (const name of waiting) {
    const beside = name === tables[0]?.name ? 'none' : tables[0]?.name;
    await runner.query(`SELECT create_distributed_table($1, 'project_id', colocate_with => $2)`, [name, beside]);
    // Citus would keep a hidden copy of the rows on the coordinator, with events and salts that no close deletes.
    await runner.query('SELECT truncate_local_data_after_distributing_table($1)', [name]);
  }
  return waiting;
}
