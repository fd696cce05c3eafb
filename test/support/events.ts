import type { Api } from './api.js';
import type { TestServer } from './server.js';

export const BROWSER =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36';

export const urlOf = (page: string) => (page.startsWith('/') ? `https://example.com${page}` : page);

export const view = (page = '/', more: object = {}) => ({ type: 'pageview', url: urlOf(page), ...more });

/** The API as a visitor's browser reaches it, through a proxy on the same machine. */
export const browserAt = (api: Api, address = '203.0.113.7', userAgent = BROWSER) =>
  api.with({ 'X-Forwarded-For': address, 'User-Agent': userAgent });

export const postEvents = (api: Api, project: { id: string }, events: unknown[], more: object = {}) =>
  api.post('/api/events', { projectId: project.id, events, ...more });

/** The rows of a project's open days, in order. */
export const storedEvents = (server: TestServer, project: { id: string }) =>
  server.sql(
    `SELECT *, utm_campaign AS "utmCampaign", event AS name, trim_scale(revenue) AS amount
     FROM open_event WHERE project_id = $1 ORDER BY day, position`,
    [project.id],
  );
