// Runs inside the server's process, through `server.call`.
import { ProjectDays } from '../../dist/day-close/project-days.js';
import { Database } from '../../dist/platform/database/database.js';

export function workerSettings(app, project) {
  return app.get(ProjectDays).read({ ...project, timezone: 'UTC' }, { period: 'today' }, async () => {
    // With a column in it, the coordinator cannot work the expression out itself.
    const sql = `SELECT current_setting(name || left(state, 0)) AS value FROM project_day, unnest($2::text[]) name
                 WHERE project_id = $1 AND state = 'open'`;
    return (await app.get(Database).query(sql, [project.id, ['enable_nestloop', 'transaction_isolation']])).map(
      ({ value }) => value,
    );
  });
}
