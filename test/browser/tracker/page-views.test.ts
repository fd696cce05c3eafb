import { useShop } from './shop.js';
import { eventually } from './site.js';

const shop = useShop();

test('a view is posted to the other origin as plain text, with no preflight', async () => {
  await shop.open('', '/pricing', 'http://search.example/');
  const { requests } = await shop.finish();
  expect(requests.map(({ method }) => method)).toEqual(['POST', 'POST']);
  expect(requests[0].headers).toMatchObject({
    host: `stats.example:${shop.site.port}`,
    'content-type': 'text/plain;charset=UTF-8',
  });
  expect(JSON.parse(requests[0].body)).toEqual({
    projectId: 'p',
    test: false,
    events: [{ type: 'pageview', url: shop.site.url('/pricing'), referrer: 'http://search.example/', ageMs: 1000 }],
  });
});

test('hash routes are pages, and anchors are not', async () => {
  await shop.open('<a href="#/about">About</a>', '/#/home');
  await shop.click('a');
  await shop.finish();
  await shop.open('<a href="#install">Install</a>', '/docs');
  await shop.click('a');
  expect((await shop.finish()).views).toEqual(['/#/home', '/#/about', '/docs']);
});

test('a single-page app counts its pages, but not what it tidies in the address', async () => {
  const page = await shop.open('', '/search');
  await page.evaluate(`
    for (const query of ['s', 'sh', 'sho', 'shoe', 'shoes']) history.replaceState(null, '', '?q=' + query);
    history.replaceState(null, '', '/search/?q=shoes');
    history.pushState(null, '', '?q=shoes&modal=open');
    history.pushState(null, '', '?q=shoes&page=2');
    history.pushState(null, '', '/users/1');
    history.pushState(null, '', '/users/2');
    history.replaceState(null, '', '/login');
    new Promise((resolve) => (addEventListener('popstate', () => resolve()), history.back()));
  `);
  expect((await shop.finish()).views).toEqual([
    '/search',
    '/search/?q=shoes&page=2',
    '/users/:id',
    '/users/:id',
    '/login',
    '/users/:id',
  ]);
});

test('what is waiting is sent when the page is left', async () => {
  await shop.open('<a href="/next">Next</a>');
  await shop.click('a');
  await shop.page.waitForURL('**/next');
  await eventually(() => shop.site.clicks.length);
  expect(shop.site.events).toMatchObject([{ type: 'pageview' }, { type: 'click', element: { href: '/next' } }]);
});

test('a site can proxy the script and its events under a path of its own, and mark them as tests', async () => {
  shop.site.snippet = () => '<script src="/tb/script.js" data-project="p" data-test></script>';
  await shop.open('', '/deep/page');
  const [{ url, headers, body }] = (await shop.finish()).requests;
  expect([headers.host, url, JSON.parse(body).test]).toEqual([
    `shop.example:${shop.site.port}`,
    '/tb/api/events',
    true,
  ]);
});

test('a snippet that is there twice counts once', async () => {
  await shop.open(`${shop.site.snippet()}<button id="tallyback">Buy</button>`);
  await shop.click('button');
  const { views, clicks } = await shop.finish();
  expect([views.length, clicks.length]).toEqual([1, 1]);
});

test('calls from before the script loaded follow the view, in order', async () => {
  await shop.open(`<script>
    window.tallyback ??= { q: [], track(...call) { this.q.push(call); } };
    tallyback.track('first');
    tallyback.track('purchase', { plan: 'pro', seats: 3, trial: false }, { amount: 19.9, currency: 'EUR' });
  </script>`);
  expect((await shop.finish()).events).toMatchObject([
    { type: 'pageview' },
    { name: 'first' },
    { name: 'purchase', props: { plan: 'pro', seats: 3, trial: false }, revenue: { amount: 19.9, currency: 'EUR' } },
    { name: 'end' },
  ]);
});

test('nothing is lost of a burst, or of a long stay, that exceeds what a browser lets outlive a page', async () => {
  const page = await shop.open('');
  const track = (count: number) =>
    `for (let n = 0; n < ${count}; n++) tallyback.track('a', { text: 'ab '.repeat(60) })`;
  await page.evaluate(track(500));
  for (let round = 0; round < 20; round++) {
    await page.evaluate(track(15));
    await shop.wait(1000);
    await eventually(() => shop.site.custom.length === 515 + 15 * round);
  }
  expect(Math.max(...shop.site.requests.map(({ body }) => JSON.parse(body).events.length))).toBeLessThanOrEqual(100);
});

test('a batch that the server was too busy for is sent once more', async () => {
  shop.site.answers = [503];
  await shop.open('');
  await eventually(async () => (await shop.wait(1000), shop.site.views.length === 2));
  expect((await shop.finish()).views).toEqual(['/', '/']);
});
