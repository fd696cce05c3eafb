import { useShop } from './shop.js';

const shop = useShop();

const JWT = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.c2lnbmF0dXJl';
const REPORTED_AS = [
  ['/welcome?email=a%40b.example&utm_source=news', '/welcome?utm_source=news'],
  ['/welcome?q=a%40b.example&utm_source=news&utm_term=a%40b.example', '/welcome?utm_source=news'],
  ['/reset?token=Zr81kQp03xYv', '/reset'],
  [`/app?t=${JWT}`, '/app'],
  ['/callback#access_token=abc', '/callback'],
  ['/landing?gclid=Cj0KCQjw', '/landing?gclid='],
  ['/unsubscribe/a@b.example', '/unsubscribe/:email'],
  ['/users/48213/settings', '/users/:id/settings'],
  ['/orders/0b9f6c1e-5d3a-4f7b-9c2d-8e1a7b6c5d4e', '/orders/:id'],
  ['/invite/k3J9xQ2mP8vL5nR7tW1yZ4bC', '/invite/:id'],
  ...[
    '/search?q=running+shoes',
    '/products?page=2&sort=price',
    '/products/blue-running-shoes',
    '/docs/v2/install',
    '/blog/2026/10/launch-notes',
    '/blog/page/2',
  ].map((kept) => [kept, kept]),
];

test('a URL is scrubbed as a page, a referrer, a link, a text and a property', async () => {
  const partner = (path: string) => `http://partner.example${path}`;
  for (const [path, reported] of REPORTED_AS) {
    shop.site.requests = [];
    shop.requestsMade = 0;
    const withCredentials = `http://jane:hunter2@partner.example${path}`;
    const html = `<meta name="referrer" content="unsafe-url"><a href="${withCredentials}" onclick="return false">${withCredentials}</a>`;
    const page = await shop.open(html, path, partner(path));
    await shop.click('a');
    await page.evaluate(`tallyback.track('shared', { url: '${withCredentials}', path: '${path}' })`);

    const { events, requests, sent } = await shop.finish();
    expect(events.slice(0, 4)).toMatchObject([
      { type: 'pageview', referrer: partner(reported) },
      { type: 'click', element: { href: partner(reported), text: partner(reported) } },
      { name: 'outbound', props: { url: partner(reported) } },
      { name: 'shared', props: { url: partner(reported), path: reported } },
    ]);
    expect(new Set(events.map(({ url }) => url))).toEqual(new Set([shop.site.url(reported)]));
    expect(requests.filter(({ headers }) => headers.referer)).toEqual([]);
    expect(sent).not.toMatch(/jane|hunter2/);
  }
});

test("the snippet carries the project's query keys and numbered paths", async () => {
  const attributes = 'data-query-keys="colour size" data-numbered-paths="/docs/* /products/*"';
  const snippet = shop.site.snippet().replace('defer', attributes);
  shop.site.snippet = () => snippet;
  const page = await shop.open('', '/products/48213?size=9&user=jane');
  await page.evaluate(`history.pushState(null, '', '/users/48213')`);
  expect((await shop.finish()).views).toEqual(['/products/48213?size=9', '/users/:id']);
});

test('text, ids and properties lose addresses, tokens and long numbers', async () => {
  const page = await shop.open(
    `<button id="order-4821337" data-track="${JWT}">Sign out jane<b>@</b>b.example</button>`,
  );
  await shop.click('button');
  await page.evaluate(`tallyback.track('sent to a@b.example', {
    phone: 15551234567, card: '4111 1111 1111 1111', ratio: 0.1 + 0.2, user: { name: 'Jane' }, none: null, 'a@b.example': 1,
  })`);
  const { clicks, custom } = await shop.finish();
  expect(clicks).toEqual([{ tag: 'button', text: 'Sign out :email', elementId: 'order-:id', track: ':id' }]);
  expect(custom[0].name).toBe('sent to :email');
  expect(custom[0].props).toEqual({ phone: ':id', card: ':id', ratio: 0.1 + 0.2, ':email': 1 });
});

test('data-private hides the text of an element, around it, inside it and across shadow roots', async () => {
  await shop.open(`
    <button id="a" data-private aria-label="Jane">Jane</button>
    <div data-private><button id="b">Jane</button><label for="e">Jane</label></div>
    <button id="c">Sign out <b data-private>Jane</b></button>
    <div data-private><template shadowrootmode="open"><button id="d">Jane</button></template></div>
    <input id="e" type="checkbox">`);
  for (const id of 'abcde') await shop.click(`#${id}`);
  const { clicks, sent } = await shop.finish();
  expect(clicks.map(({ text }) => text)).toEqual([undefined, undefined, 'Sign out', undefined, undefined]);
  expect(sent).not.toContain('Jane');
});

test('what is typed or chosen is never read', async () => {
  const page = await shop.open(`
    <form onsubmit="return false"><div style="cursor: pointer"><h2>Details</h2>
      <label>Name <input></label>
      <label>Note <textarea>Jane</textarea></label>
      <label>Who <select><option>Jane</select></label>
      <div contenteditable>.</div>
    </div><button>Send</button></form>
    <script>
      reads = 0;
      for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement, HTMLSelectElement])
        Object.defineProperty(prototype, 'value', { get: () => void reads++ });
    </script>`);
  for (const selector of ['input', 'textarea', '[contenteditable]']) {
    await shop.click(selector);
    await page.keyboard.type('Jane');
    await shop.click(selector);
  }
  for (const selector of ['h2', 'button', 'select']) await shop.click(selector);
  const { clicks, sent } = await shop.finish();
  expect(clicks.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['Name', 'Note', 'Who', 'Details Name Note Who']),
  );
  expect(sent).not.toContain('Jane');
  expect(await page.evaluate('reads')).toBe(0);
});

test('nothing is stored in the browser, and no cookie is sent, even through a proxy on the site', async () => {
  shop.site.snippet = () => '<script src="/script.js" data-project="p"></script>';
  await shop.context.addCookies([{ name: 'session', value: 'abc', url: shop.site.url('/') }]);
  const before = await shop.context.storageState({ indexedDB: true });
  const page = await shop.open('<button>Buy</button>');
  await shop.click('button', 4);
  const { requests } = await shop.finish();
  expect(requests.filter(({ headers }) => headers.cookie)).toEqual([]);
  expect(await shop.context.storageState({ indexedDB: true })).toEqual(before);
  expect(await page.evaluate('[sessionStorage.length, window.name, history.state]')).toEqual([0, '', null]);
});
