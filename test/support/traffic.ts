import { ok } from './api.js';
import { urlOf, view } from './events.js';
import type { TestServer } from './server.js';

export const BROWSERS = {
  Chrome:
    'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
  Firefox: 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
};

export { view };
export const click = (page: string, text: string, more: object = {}) => ({
  type: 'click',
  url: urlOf(page),
  element: { tag: 'button', text, ...more },
});
export const custom = (page: string, name: string, more: object = {}) => ({
  type: 'custom',
  url: urlOf(page),
  name,
  ...more,
});

/** Sends a project's events as browsers would, at chosen instants, and reads its reports. */
export class Traffic {
  constructor(
    readonly server: TestServer,
    readonly project: { id: string },
  ) {}

  static async start(server: TestServer, settings: object = {}) {
    return new Traffic(server, await server.createProject(settings));
  }

  get api() {
    return this.server.admin.in(this.project);
  }

  /** Moves the clock to `at`. Each number from 0 to 250 is a visitor: even ones use Chrome, odd ones Firefox. */
  async send(at: string | Date, visitor: number, ...events: object[]) {
    await this.server.setTime(at);
    const browser = this.server.anonymous.with({
      'X-Forwarded-For': `203.0.113.${visitor}`,
      'User-Agent': visitor % 2 ? BROWSERS.Firefox : BROWSERS.Chrome,
    });
    const receipt = await ok(browser.post('/api/events', { projectId: this.project.id, events }));
    expect(receipt).toEqual({ accepted: events.length, dropped: {} });
  }

  /** Moves the clock to `at`, and closes the days before it. */
  async closeDays(at: string | Date) {
    await this.server.setTime(at);
    await this.server.runJobs();
  }

  query(question: object) {
    return ok(this.api.post('/query', question));
  }

  async rows(metrics: string[], groupBy: string[] = [], more: object = {}) {
    return (await this.query({ metrics, groupBy, ...more })).rows;
  }
}
