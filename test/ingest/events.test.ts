import { SEQUENCE_BITS } from '../../src/day-close/traffic/columns.js';
import fc from 'fast-check';
import { ok } from '../support/api.js';
import { BROWSER, browserAt, postEvents, storedEvents, view } from '../support/events.js';
import { addKey, addPerson } from '../support/people.js';
import { useServer } from '../support/server.js';

const server = useServer({ now: '2027-03-01T10:00:00Z' });
let project, browser;
const send = (events, more?, api = browser) => ok(postEvents(api, project, events, more));
const stored = () => storedEvents(server, project);
const change = (settings) => ok(server.admin.in(project).patch('', settings));
const custom = (more) => ({ ...view(), type: 'custom', name: 'purchase', ...more });

beforeEach(async () => {
  project = await server.createProject();
  browser = browserAt(server.anonymous);
});

describe('a request', () => {
  test('is stored when it is answered, scrubbed and enriched', async () => {
    const german = browserAt(server.anonymous, '84.128.7.9').with({ 'Accept-Language': 'de-DE,en;q=0.5' });
    const url = 'https://shop.example.com/users/48213/?utm_campaign=Spring+Sale&token=Zr81kQp03xYv&page=2';
    const element = { tag: 'A', text: 'Mail a@b.example', href: 'https://u:p@other.example/?key=1', area: 'main' };
    const response = await postEvents(german, project, [
      view(url, { referrer: 'https://www.google.de/search?q=private' }),
      { type: 'click', url, element },
      { type: 'problem', kind: 'error', url, element, message: 'No user a@b.example' },
    ]);
    expect([response.status, response.body]).toEqual([202, { accepted: 3, dropped: {} }]);
    expect(await stored()).toMatchObject([
      {
        ...{ host: 'shop.example.com', path: '/users/:id', query: 'page=2', utmCampaign: 'spring sale' },
        ...{ source: 'Google', channel: 'search', referrer: 'google.de' },
        ...{ country: 'DE', language: 'de', device: 'desktop', browser: 'Chrome', os: 'Windows' },
      },
      { tag: 'a', text: 'Mail :email', href: 'https://other.example/', area: 'main' },
      { message: 'No user :email' },
    ]);
  });

  test('may be a beacon from another origin, or come after a preflight', async () => {
    const page = browser.with({ Origin: 'https://example.com' });
    await page
      .with({ 'Content-Type': 'text/plain;charset=UTF-8' })
      .post('/api/events', JSON.stringify({ projectId: project.id, events: [view('/论文')] }))
      .expect(202)
      .expect('Access-Control-Allow-Origin', 'https://example.com');
    expect(await stored()).toMatchObject([{ path: '/论文' }]);
    await page.request('options', '/api/events').expect(204).expect('Access-Control-Allow-Headers', 'Content-Type');
    await page.post('/api/events', {}).expect(400).expect('Access-Control-Allow-Origin', 'https://example.com');
  });

  test.each([
    ['an id that is none', { projectId: 'shop' }, 400, 'invalid_input'],
    ['events that are no list', { events: {} }, 400, 'invalid_input'],
    ['an unknown field', { event: [] }, 400, 'invalid_input'],
    ['an unknown project', { projectId: '01920000-0000-7000-8000-000000000000' }, 404, 'not_found'],
    ['an address but no key', { ip: '203.0.113.9' }, 401, 'unauthenticated'],
    ['101 events', { events: Array(101).fill(view()) }, 413, 'too_large'],
    ['more than 256 KB', { events: [view(`/${'a'.repeat(256 * 1024)}`)] }, 413, 'too_large'],
  ])('with %s is refused', async (_, more, status, code) => {
    const response = await postEvents(browser, project, [view()], more);
    expect([response.status, response.body.code, await stored()]).toEqual([status, code, []]);
  });

  test('that is not JSON, or too long without saying so, is refused', async () => {
    await browser.post('/api/events', '{"projectId":').expect(400);
    const body = new Blob([' '.repeat(300_000)]).stream();
    expect((await fetch(`${server.url}/api/events`, { method: 'POST', body, duplex: 'half' })).status).toBe(413);
  });

  test('is described in OpenAPI, with examples that are accepted', async () => {
    const operation = (await ok(server.anonymous.get('/api/openapi.json'))).paths['/api/events'].post;
    expect(operation['x-access']).toBe('public');
    await change({ domains: ['shop.example'] });
    const { api } = await server.connect([project], 'ingest');
    const examples = Object.values(operation.requestBody.content['application/json'].examples);
    const receipts = await Promise.all(examples.map(({ value }) => send([], { ...value, projectId: project.id }, api)));
    expect(receipts).toEqual([4, 1, 1].map((accepted) => ({ accepted, dropped: {} })));
  });
});

describe('an event', () => {
  test('that is bad costs the others nothing', async () => {
    const bad = [
      ...[null, 'view', { type: 'view' }, { type: 'pageview' }, view('not a url'), view('mailto:a@b.example')],
      ...[{ ...view(), type: 'click' }, view('/', { revenu: 1 }), view('/', { ageMs: 'old' })],
      ...[custom({ name: ' ' }), custom({ url: undefined }), custom({ props: { nested: {} } })],
      ...[1e21, '1,5', null].map((amount) => custom({ revenue: { amount, currency: 'EUR' } })),
    ];
    expect(await send([view('/a'), ...bad, view('/b')])).toEqual({ accepted: 2, dropped: { invalid: bad.length } });
    expect(await stored()).toMatchObject([{ path: '/a' }, { path: '/b' }]);
  });

  test('with unclean text counts, as valid and shortened text', async () => {
    const props = JSON.parse('{"nul": "a\\u0000b", "half": "\\ud83d", "__proto__": "kept", "none": null}');
    const events = [
      ...['/a%00b', '/%E0%A4%A', `/${'é-'.repeat(5000)}`].map((path) => view(path, { ageMs: 1e300 })),
      custom({ name: '😀'.repeat(500), props: { ...props, price: 0.1 + 0.2, phone: 4915112345678, gift: false } }),
    ];
    expect(await send(events)).toEqual({ accepted: 4, dropped: {} });
    const [, , long, purchase] = await stored();
    expect([long.path.length, purchase.name]).toEqual([500, '😀'.repeat(100)]);
    expect(Object.entries(purchase.props).sort()).toEqual([
      ['__proto__', 'kept'],
      ['gift', 'false'],
      ['half', '\ufffd'],
      ['nul', 'a b'],
      ['phone', ':id'],
      ['price', '0.30000000000000004'],
    ]);
  });

  test('keeps its revenue exactly', async () => {
    const amounts = [19.9, 0.1 + 0.2, '-5.00', '999999999999.999999'];
    await send(amounts.map((amount) => custom({ revenue: { amount, currency: 'eur' } })));
    expect((await stored()).map(({ amount, currency }) => `${amount} ${currency}`)).toEqual(
      ['19.9', '0.3', '-5', '999999999999.999999'].map((amount) => `${amount} EUR`),
    );
  });

  test('has no source in the site itself or in a detour', async () => {
    await change({ domains: ['www.example.com', 'example.org'] });
    const referrers = ['https://example.com/a', 'https://blog.example.org/', 'https://www.paypal.com/', 'nonsense', ''];
    await send(referrers.map((referrer) => view('https://www.example.com/', { referrer })));
    expect(await stored()).toMatchObject(referrers.map(() => ({ source: null, referrer: null, channel: 'direct' })));
  });

  test('of any shape is accepted or dropped, and what was accepted is stored', async () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\0', '\ud800', '%', '"\\', '{,}', 'NULL'));
    const url = fc.oneof(
      text,
      fc.webUrl(),
      ...['/', '/?q=', '/?utm_source=', '/#/'].map((start) => text.map((end) => view(start + end).url)),
    );
    const element = fc.dictionary(fc.constantFrom('tag', 'text', 'elementId', 'href', 'area', 'track'), text);
    const revenue = fc.record({ amount: fc.double(), currency: fc.constant('EUR') });
    const shaped = (type, fields) => fc.record({ type: fc.constant(type), url, ageMs: fc.double(), ...fields });
    const event = fc.oneof(
      fc.jsonValue(),
      shaped('pageview', { referrer: url }),
      shaped('click', { element }),
      shaped('problem', { element, kind: fc.constant('error'), message: text }),
      shaped('custom', { name: text, props: fc.dictionary(text, fc.oneof(text, fc.double())), revenue }),
    );
    let counted = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(event, { maxLength: 40, size: 'max' }), fc.boolean(), async (events, test) => {
        const { accepted, dropped } = await send(events, { test });
        expect(Object.values(dropped).reduce((sum, count) => sum + count, accepted)).toBe(events.length);
        if (!test) counted += accepted;
      }),
    );
    expect(counted).toBeGreaterThan(100);
    expect(await stored()).toHaveLength(counted);
    expect(server.output).not.toContain('ERROR');
  });
});

describe('drops', () => {
  test('a host counts with its subdomains, and no lookalike does', async () => {
    const hosts = [
      'EXAMPLE.com.:8443',
      'a.b.example.com',
      'notexample.com',
      'example.com.example',
      'example.com@a.example',
    ];
    expect(await send(hosts.map((host) => view(`https://${host}/`)))).toEqual({
      accepted: 2,
      dropped: { unknown_host: 3 },
    });
  });

  test.each([BROWSER.replace('Chrome', 'HeadlessChrome'), `${BROWSER} Chrome-Lighthouse`, 'curl/8.5.0'])(
    '%s is a bot',
    async (userAgent) => {
      const bot = browserAt(server.anonymous, undefined, userAgent);
      expect(await send([view(), view()], {}, bot)).toEqual({ accepted: 0, dropped: { bot: 2 } });
    },
  );

  test('a change of settings holds for the very next event', async () => {
    const events = ['/admin/', '/admin/users', '/administration', '/products/42?color=red'].map((path) => view(path));
    expect(await send(events)).toEqual({ accepted: 4, dropped: {} });
    await change({ excludedPaths: ['/admin/*'], numberedPaths: ['/products/*'], queryKeys: ['color'] });
    expect(await send(events)).toEqual({ accepted: 2, dropped: { excluded_path: 2 } });
    expect((await stored()).filter(({ path }) => path.startsWith('/products'))).toMatchObject([
      { path: '/products/:id', query: null },
      { path: '/products/42', query: 'color=red' },
    ]);
    await change({ excludedAddresses: ['203.0.113.0/24'] });
    expect(await send(events)).toEqual({ accepted: 0, dropped: { excluded_address: 4 } });
    await change({ domains: ['example.org'] });
    expect(await send(events)).toEqual({ accepted: 0, dropped: { unknown_host: 4 } });
  });

  test('test events skip the host and bot checks, and are not counted', async () => {
    const headless = browserAt(server.anonymous, undefined, 'HeadlessChrome/131');
    const local = ['localhost:5173', '127.0.0.1', '[::1]', 'shop.localhost'].map((host) => view(`http://${host}/`));
    expect(await send(local, {}, headless)).toEqual({ accepted: 4, dropped: {} });
    expect(await send([view(), view('https://a.example/')], { test: true }, headless)).toMatchObject({ accepted: 2 });
    expect(await stored()).toEqual([]);

    await change({ domains: ['localhost'] });
    await send([local[0]]);
    expect(await stored()).toMatchObject([{ host: 'localhost' }]);
  });
});

describe('with an ingest key', () => {
  test("a server's event joins a visitor only if it names them", async () => {
    const api = (await server.connect([project], 'ingest')).api.with({ 'User-Agent': 'curl/8.5.0' });
    await send([view()]);
    await send([custom({})], { ip: '::ffff:203.0.113.7', userAgent: BROWSER }, api);
    await send([custom({ url: undefined })], {}, api);
    await send([custom({})], { ip: '203.0.113.7' }, api);
    const [first, ...visitors] = (await stored()).map(({ visitor }) => visitor);
    expect(first).not.toBeNull();
    expect(visitors).toEqual([first, null, null]);
    expect(await send([view()], { ip: '203.0.113.7', userAgent: 'Googlebot' }, api)).toMatchObject({
      dropped: { bot: 1 },
    });
  });

  test('the key must be for ingest, for this project, and not revoked', async () => {
    const post = (api) => postEvents(api, project, [view()]);
    await post((await server.connect([project], 'write')).api).expect(403);
    await post((await server.connect([await server.createProject()], 'ingest')).api).expect(404);
    const key = await server.connect([project], 'ingest');
    await Promise.all(Array.from({ length: 20 }, () => post(key.api).expect(202)));
    await server.admin.delete(`/api/api-keys/${key.id}`).expect(204);
    await post(key.api).expect(401);
    expect(await stored()).toHaveLength(20);
  });

  test('its owner must still be an editor', async () => {
    const editor = await addPerson(server, { projects: [project] });
    const { api } = await addKey(server, editor.api, [project], 'ingest');
    await postEvents(api, project, [view()]).expect(202);
    await ok(server.admin.in(project).patch(`/members/${editor.id}`, { role: 'viewer' }));
    await postEvents(api, project, [view()]).expect(404);
  });
});

describe('addresses', () => {
  test('tell visitors apart, however a proxy spells them', async () => {
    for (const address of ['2001:db8:1::1', '[2001:DB8:1:0::1]:4711', '2001:db8:2::1']) {
      await send([view()], {}, browserAt(server.anonymous, address));
    }
    const [one, same, other] = (await stored()).map(({ visitor }) => visitor);
    expect([same === one, other === one]).toEqual([true, false]);
  });

  test('are limited to 30,000 events a minute, unless they have a key', async () => {
    const hundred = Array(100).fill(view());
    const office = browserAt(server.anonymous, '2001:db8:7::1');
    for (let round = 0; round < 15; round++) {
      await Promise.all(Array.from({ length: 20 }, () => send(hundred, { test: true }, office)));
    }
    const neighbour = browserAt(server.anonymous, '2001:db8:7::2');
    await postEvents(neighbour, project, [view()]).expect(429).expect('Retry-After', '60');
    await send([view()]);
    await send([view()], {}, browserAt((await server.connect([project], 'ingest')).api, '2001:db8:7::1'));
    await server.setTime('2027-03-01T10:01:00Z');
    await send([view()], {}, office);
    expect(await stored()).toHaveLength(3);
  });

  test('reach no table and no log, and neither do user agents', async () => {
    const [ip, userAgent] = ['198.51.100.77', `${BROWSER} Telltale/1.0`];
    const events = [view('/witness'), view('https://other.example/'), view('http://localhost/'), { type: 'bad' }];
    await send(events, {}, browserAt(server.anonymous, ip, userAgent));
    await send(events, {}, browserAt(server.anonymous, ip, 'Telltale/1.0 (X11)'));
    await send(events, { ip, userAgent }, (await server.connect([project], 'ingest')).api);

    let everything = server.output;
    for (const { tablename } of await server.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)) {
      everything += JSON.stringify(await server.sql(`SELECT t::text FROM "${tablename}" t`));
    }
    expect(everything).toContain('/witness');
    expect([ip, 'Telltale'].filter((secret) => everything.includes(secret))).toEqual([]);
  });
});

test('generated traffic goes through the same steps without HTTP, each event at its own instant', async () => {
  const range = { from: new Date('2027-03-01T00:00:00Z'), to: new Date('2027-03-01T10:00:00Z') };
  const options = { projectId: project.id, host: 'example.com', eventsPerDay: 5000, ...range };
  const { requests, receipts } = await server.call('../test/ingest/in-server', 'ingestTraffic', options);
  expect(receipts).toEqual(requests.map(({ body }) => ({ accepted: body.events.length, dropped: {} })));

  const instants = requests.flatMap(({ at, body }) => body.events.map(({ ageMs = 0 }) => at - ageMs));
  const rows = await stored();
  expect(rows.length).toBeGreaterThan(1000);
  const instantOf = ({ day, position }) =>
    Date.parse(day) - 2 * 86_400_000 + Number(BigInt(position) >> BigInt(SEQUENCE_BITS));
  expect(rows.map(instantOf)).toEqual(instants.sort());
  expect(rows.filter((row) => !row.country || !row.browser || !row.language)).toEqual([]);
});
