// All that a connection can reach. The lists are kept by hand so that no new route is open to agents by accident,
// and tests hold them equal to the routes behind the MCP tools.
import type { ConnectionAccess } from '../connections/connection.entity.js';

const project = '/api/projects/:projectId';

export const READ_ENDPOINTS: readonly string[] = [
  'GET /api/projects',
  `GET ${project}`,
  `GET ${project}/install-status`,

  `GET ${project}/overview`,
  `POST ${project}/query`,
  `GET ${project}/realtime`,
  `GET ${project}/clicked-elements`,
  `GET ${project}/events`,
  `GET ${project}/journeys`,

  `GET ${project}/rules`,
  `GET ${project}/rules/:ruleId`,
  `POST ${project}/rules/preview`,

  `GET ${project}/funnels`,
  `GET ${project}/funnels/:funnelId`,
  `GET ${project}/funnels/:funnelId/report`,
  `POST ${project}/funnels/preview`,

  `GET ${project}/dashboards`,
  `GET ${project}/dashboards/:dashboardId`,
  `GET ${project}/dashboards/:dashboardId/data`,

  `GET ${project}/click-problems`,
  `GET ${project}/click-problems/:clickProblemId`,
  `GET ${project}/annotations`,
  `GET ${project}/setup`,

  `GET ${project}/setup-runs`,
  `GET ${project}/setup-runs/:setupRunId`,
];

export const WRITE_ENDPOINTS: readonly string[] = [
  `POST ${project}/rules`,
  `PATCH ${project}/rules/:ruleId`,
  `DELETE ${project}/rules/:ruleId`,

  `POST ${project}/funnels`,
  `PATCH ${project}/funnels/:funnelId`,
  `DELETE ${project}/funnels/:funnelId`,

  `POST ${project}/dashboards`,
  `PATCH ${project}/dashboards/:dashboardId`,
  `DELETE ${project}/dashboards/:dashboardId`,
  `POST ${project}/dashboards/:dashboardId/widgets`,
  `PATCH ${project}/dashboards/:dashboardId/widgets/:widgetId`,
  `DELETE ${project}/dashboards/:dashboardId/widgets/:widgetId`,
  `PUT ${project}/dashboards/:dashboardId/layout`,

  `PUT ${project}/click-problems/:clickProblemId/status`,

  `POST ${project}/annotations`,
  `PATCH ${project}/annotations/:annotationId`,
  `DELETE ${project}/annotations/:annotationId`,

  `POST ${project}/setup/apply`,

  `POST ${project}/setup-runs`,
  `POST ${project}/setup-runs/:setupRunId/undo`,
  `POST ${project}/setup-runs/undo`,
];

const MCP_ENDPOINTS = ['POST /mcp', 'GET /mcp', 'DELETE /mcp'];

const reachable: Record<ConnectionAccess, ReadonlySet<string>> = {
  read: new Set([...MCP_ENDPOINTS, ...READ_ENDPOINTS]),
  write: new Set([...MCP_ENDPOINTS, ...READ_ENDPOINTS, ...WRITE_ENDPOINTS]),
  ingest: new Set(['POST /api/events']),
};

/** `endpoint` is a method and a route as declared: `GET /api/projects/:projectId`. */
export const mayReach = (access: ConnectionAccess, endpoint: string): boolean => reachable[access].has(endpoint);
