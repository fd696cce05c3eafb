// Playwright turns off the back-forward cache, and Chromium does not prerender while it is attached.
// So these pages drive themselves, in a Chromium that nothing controls.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually, LOOPBACK_ONLY, Site } from './site.js';

let site: Site;
beforeEach(async () => void (site = await new Site().start()));
afterEach(() => site.stop());

/** Opens the site's first page, and closes the browser when the visit is complete. */
async function browse(pages: Record<string, string>, isComplete: () => unknown) {
  site.page = (path) => `<script type="module">${pages[path] ?? ''}</script>`;
  const profile = mkdtempSync(join(tmpdir(), 'tallyback-chromium-'));
  const quiet = ['--disable-background-networking', '--disable-component-update', '--no-first-run', '--disable-gpu'];
  const args = ['--headless', '--no-sandbox', ...quiet, LOOPBACK_ONLY, `--user-data-dir=${profile}`];
  const chromium = spawn(process.env.CHROMIUM_PATH ?? 'chromium', [...args, site.url('/', '127.0.0.1')]);
  // Its output closes only once its child processes, which write to the profile, are gone too.
  const closed = once(chromium, 'close');
  chromium.stdout.resume();
  chromium.stderr.resume();
  try {
    await eventually(isComplete);
  } finally {
    chromium.kill();
    await closed;
    rmSync(profile, { recursive: true, force: true });
  }
}

const viewedPaths = () => site.views.map((url) => new URL(url).pathname).sort();
const tracked = (name: string) => site.events.find((event) => event.name === name);
const afterLoad = (code: string) => `addEventListener('load', () => setTimeout(() => { ${code} }, 100));`;

test('a return from the back-forward cache is a second view', async () => {
  await browse(
    {
      '/': `${afterLoad(`location.assign('/next')`)}
        addEventListener('pageshow', ({ persisted }) => persisted && tallyback.track('restored'));`,
      '/next': afterLoad('history.back()'),
    },
    // Batches travel on different connections, so they may arrive in any order.
    () => tracked('restored') && site.views.length >= 3,
  );
  expect(viewedPaths()).toEqual(['/', '/', '/next']);
});

test('a prerendered page counts when it is shown, and not at all if it never is', async () => {
  const prerendered = `
    tallyback.track(location.pathname, { prerendered: document.prerendering });
    // Long enough for a batch to have left.
    setTimeout(() => localStorage.setItem(location.pathname, 'ready'), 1500);`;
  await browse(
    {
      '/': `
        const rules = Object.assign(document.createElement('script'), { type: 'speculationrules' });
        rules.text = JSON.stringify({ prerender: [{ urls: ['/shown', '/never-shown'] }] });
        document.head.append(rules);
        const timer = setInterval(() => localStorage.length === 2 && (clearInterval(timer), location.assign('/shown')), 50);`,
      '/shown': prerendered,
      '/never-shown': prerendered,
    },
    () => tracked('/shown') && site.views.length >= 2,
  );
  expect(tracked('/shown').props).toEqual({ prerendered: true });
  expect(viewedPaths()).toEqual(['/', '/shown']);
  expect(site.sent).not.toContain('never-shown');
});
