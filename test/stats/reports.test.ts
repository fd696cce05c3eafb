import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import { click, custom, Traffic, view } from '../support/traffic.js';

const server = useServer({ now: '2027-05-10T08:00:00Z' });
const at = (time: string, day = 10) => `2027-05-${String(day).padStart(2, '0')}T${time}:00Z`;
const DAY = { from: '2027-05-10', to: '2027-05-10' };
const equals = (field: string, value: string | null) => ({ field, op: 'equals', value });
const BUY = [equals('text', 'buy')];

async function start(settings = {}) {
  await server.setTime(at('08:00', 1));
  return Traffic.start(server, settings);
}

async function beforeAndAfterClose(traffic: Traffic, check: () => Promise<unknown>) {
  await check();
  await traffic.closeDays(at('12:00', 12));
  await check();
}

test('a visit spans hours and detours, and ends after half an hour', async () => {
  const traffic = await start();
  await traffic.send(at('09:00'), 2, view('/'));
  await traffic.send(at('10:58'), 1, view('/cart', { referrer: 'https://duckduckgo.com/' }));
  await traffic.send(at('11:02'), 1, view('/thanks', { referrer: 'https://www.paypal.com/' }));
  await traffic.send(at('14:00'), 2, view('/'));
  await beforeAndAfterClose(traffic, async () => {
    expect(await traffic.rows(['visits', 'visitors', 'bounceRate', 'visitSeconds'], ['referrer'], DAY)).toEqual([
      { referrer: null, visits: 2, visitors: 1, bounceRate: 1, visitSeconds: 0 },
      { referrer: 'duckduckgo.com', visits: 1, visitors: 1, bounceRate: 0, visitSeconds: 240 },
    ]);
  });
});

test('events count in the order given, whatever their ages say', async () => {
  const traffic = await start();
  await traffic.send(
    at('00:01'),
    1,
    view('/cart', { ageMs: 600_000 }),
    view('/pay'),
    view('/checkout', { ageMs: 900_000 }),
  );
  expect(await traffic.rows(['visitSeconds'], ['day', 'entryPath', 'exitPath'])).toEqual([
    { day: '2027-05-10', entryPath: '/cart', exitPath: '/checkout', visitSeconds: 60 },
  ]);
});

test('days and hours are local, and a day has as many hours as it really had', async () => {
  const india = await start({ timezone: 'Asia/Kolkata' });
  await india.send(at('18:29'), 1, view('/'));
  await india.send(at('18:31'), 1, view('/'));
  const hours = await india.rows(['visits'], ['day', 'hour'], { from: '2027-05-10', to: '2027-05-11' });
  expect(hours).toHaveLength(48);
  expect(hours.filter(({ visits }) => visits)).toEqual([
    { day: '2027-05-10', hour: '2027-05-10T17:30:00.000Z', visits: 1 },
    { day: '2027-05-11', hour: '2027-05-10T18:30:00.000Z', visits: 1 },
  ]);

  const berlin = await start({ timezone: 'Europe/Berlin' });
  const hoursOn = (day) => berlin.rows(['visits'], ['hour'], { from: day, to: day });
  expect(await hoursOn('2027-03-28')).toHaveLength(23);
  expect(await hoursOn('2026-10-25')).toHaveLength(25);

  // These clocks go back from 03:45 to 02:45, which starts an hour of fifteen minutes.
  const chatham = await start({ timezone: 'Pacific/Chatham' });
  expect(await chatham.rows(['visits'], ['hour'], { from: '2027-04-04', to: '2027-04-04' })).toContainEqual({
    hour: '2027-04-03T14:00:00.000Z',
    visits: 0,
  });
});

test('any value of a report finds its rows again, and only * is special in a pattern', async () => {
  const traffic = await start();
  const names = ['100%', 'a_b', 'axb', 'a\\b', `it's "NULL"`, 'NULL', '{a,b}', '论文'];
  await traffic.send(at('09:00'), 1, ...names.map((name) => custom('/', name)));
  await beforeAndAfterClose(traffic, async () => {
    const rows = await traffic.rows(['events'], ['event']);
    expect(rows).toHaveLength(names.length);
    for (const row of rows) {
      for (const op of ['equals', 'matches']) {
        expect(
          await traffic.rows(['events'], ['event'], { filters: [{ field: 'event', op, value: row.event }] }),
        ).toEqual([row]);
      }
    }
  });
});

test('a filter finds a page or campaign in the spelling in which it was sent', async () => {
  const traffic = await start();
  await traffic.send(at('09:00'), 1, view('/about/?utm_campaign=Spring'), view('/%E8%AE%BA'), view('/a%2520b'));
  const viewsUnder = async (filter) => (await traffic.rows(['pageviews'], [], { filters: [filter] }))[0].pageviews;
  expect(await viewsUnder(equals('path', '/about/'))).toBe(1);
  expect(await viewsUnder(equals('path', '/about?page=2'))).toBe(0);
  expect(await viewsUnder({ field: 'path', op: 'notEquals', value: '/%E8%AE%BA' })).toBe(2);
  expect(await viewsUnder(equals('exitPath', '/a%2520b'))).toBe(3);
  expect(await viewsUnder(equals('utmCampaign', 'Spring'))).toBe(3);
});

test('what is not kept is refused with questions that are', async () => {
  const traffic = await start();
  const question = {
    metrics: ['visitors'],
    groupBy: ['path'],
    filters: [equals('country', 'DE'), equals('device', 'mobile')],
  };
  const { body } = await traffic.api.post('/query', question).expect(400);
  expect(body).toMatchObject({ code: 'not_kept', detail: expect.stringContaining('path with country') });
  expect(body.nearest).toContainEqual({ groupBy: ['path'], filters: [equals('device', 'mobile')] });
  for (const nearest of body.nearest) await traffic.query({ ...question, ...nearest });
});

test('the period before is cut at the same hour, or the answer says that it cannot be', async () => {
  const traffic = await start();
  await traffic.send(at('08:50', 9), 1, view('/'));
  await traffic.send(at('09:10', 9), 1, view('/a'), custom('/a', 'paid', { revenue: { amount: 5, currency: 'EUR' } }));
  await traffic.send(at('15:00', 9), 2, view('/'), custom('/', 'paid', { revenue: { amount: 7, currency: 'EUR' } }));
  await traffic.send(at('10:00'), 1, view('/'));
  const question = { metrics: ['visitors', 'visits', 'pageviews', 'revenue'], period: 'today', compare: true };
  const open = await traffic.query(question);
  expect(open.previous).toMatchObject({
    rows: [{ visitors: 1, visits: 1, pageviews: 2, revenue: { EUR: '5' } }],
    exact: true,
  });
  await server.runJobs();
  expect(await traffic.query(question)).toEqual(open);

  const byPath = await traffic.query({ ...question, metrics: ['pageviews'], filters: [equals('path', '/')] });
  expect(byPath.previous.rows).toEqual([{ pageviews: 1 }]);
  const uncut = await traffic.query({ ...question, groupBy: ['path'] });
  expect(uncut).toMatchObject({ notes: [expect.stringContaining('cannot be cut')], previous: { lastHour: null } });
});

test.each([equals('day', '2027-05-10'), equals('hour', at('09:00'))])(
  'a filter on $field leaves no period before, instead of one that reads as zero',
  async (filter) => {
    const traffic = await start();
    await traffic.send(at('09:00', 9), 1, view('/'));
    await traffic.send(at('09:00'), 1, view('/'));
    expect(await traffic.query({ ...DAY, metrics: ['visitors'], filters: [filter], compare: true })).toMatchObject({
      rows: [{ visitors: 1 }],
      previous: null,
      notes: [expect.stringContaining('filter on time')],
    });
  },
);

test('what has no rule or event is refused, and a rule with an event says why it selects nothing', async () => {
  const traffic = await start();
  await traffic.send(at('09:00'), 1, view('/'), click('/', 'Buy'), custom('/', 'paid'));
  const rule = await ok(traffic.api.post('/rules', { name: 'Buying', conditions: BUY }));
  for (const field of ['rule', 'event']) {
    const question = { metrics: ['visitors'], filters: [equals(field, null), equals('path', '/')] };
    const { body } = await traffic.api.post('/query', question).expect(400);
    expect(body).toMatchObject({ code: 'not_kept', nearest: [{ filters: [equals('path', '/')] }] });
    expect(body.reason).toContain(`no ${field}`);
    expect(await ok(traffic.api.post('/panel', question))).toEqual({ refusal: body });
  }
  const both = { metrics: ['visitors'], filters: [equals('rule', rule.id), equals('event', 'paid')] };
  const answer = await traffic.query(both);
  expect(answer).toMatchObject({ rows: [{ visitors: 0 }], notes: [expect.stringContaining('A funnel counts')] });
  expect(await ok(traffic.api.post('/panel', both))).toEqual({ answer });
  await traffic.api.post('/panel', { metrics: ['conversionRate'] }).expect(400);
});

test('a series names the first day with traffic, if it starts before that', async () => {
  const traffic = await start();
  await traffic.send(at('09:00', 8), 1, view('/'));
  await traffic.send(at('09:00'), 1, view('/'));
  const series = (from: string) => traffic.query({ from, to: DAY.to, metrics: ['visitors'], groupBy: ['day'] });
  expect((await series('2027-05-07')).firstDay).toBe('2027-05-08');
  expect((await series('2027-05-09')).firstDay).toBeUndefined();
});

test("a widget is previewed as its dashboard would show it, and may filter by the rarest pages' row", async () => {
  const traffic = await start();
  await traffic.send(at('09:00'), 1, ...[...'abcdefghijkl'].map((name) => view(`/${name}`)));
  const query = {
    type: 'stats',
    metrics: ['visitors'],
    groupBy: ['path'],
    filters: [{ ...equals('path', '(other)'), op: 'notEquals' }],
  };
  const { id } = await ok(traffic.api.post('/dashboards', { name: 'Pages' }));
  await ok(traffic.api.post(`/dashboards/${id}/widgets`, { title: 'Top', query }));
  const [{ stats }] = (await ok(traffic.api.get(`/dashboards/${id}/data`, DAY))).widgets;
  expect(stats.rows).toHaveLength(10);
  expect(await ok(traffic.api.post('/widgets/preview', { ...DAY, query }))).toEqual({ stats });
  const refused = await ok(traffic.api.post('/widgets/preview', { query: { ...query, groupBy: ['entryPath'] } }));
  expect(refused.error.code).toBe('not_kept');
});

test("a server's event without a visitor counts, with its revenue, but makes no visit", async () => {
  const traffic = await start();
  const paid = (amount, currency) => custom('/pay', 'purchase', { revenue: { amount, currency } });
  await traffic.send(at('09:00'), 1, view('/'), paid(0.1, 'EUR'));
  await traffic.send(at('09:00'), 2, view('/'));
  const { api } = await server.connect([traffic.project], 'ingest');
  await ok(api.post('/api/events', { projectId: traffic.project.id, events: [paid(0.2, 'EUR'), paid(3, 'USD')] }));
  await beforeAndAfterClose(traffic, async () => {
    const money = { events: 3, revenue: { EUR: '0.3', USD: '3' } };
    expect(await traffic.rows(['visitors', 'visits', 'events', 'revenue'])).toEqual([
      { visitors: 2, visits: 2, ...money },
    ]);
    expect(await traffic.rows(['conversionRate', 'events', 'revenue'], ['event'])).toEqual([
      { event: 'purchase', conversionRate: 0.5, ...money },
    ]);
  });
});

describe('a rule', () => {
  const clickOnTwoPages = (traffic, day) =>
    traffic.send(at('09:00', day), 1, click('/a', 'Buy'), click('/b', 'Buy', { area: 'nav' }));
  const ask = (id, more = {}) => ({ metrics: ['clicks', 'visitors'], filters: [equals('rule', id)], ...more });

  test('counts past clicks, and is exact from the day on which it is created', async () => {
    const traffic = await start();
    await clickOnTwoPages(traffic, 9);
    await clickOnTwoPages(traffic, 10);
    await server.runJobs();
    const { id } = await ok(traffic.api.post('/rules', { name: 'Buy', conditions: BUY }));
    await beforeAndAfterClose(traffic, async () => {
      expect(await traffic.query(ask(id))).toMatchObject({ rows: [{ clicks: 4, visitors: 3 }], exact: false });
      expect(await traffic.query(ask(id, DAY))).toMatchObject({ rows: [{ clicks: 2, visitors: 1 }], exact: true });
      const { body } = await traffic.api.post('/query', ask(id, { groupBy: ['browser'] }));
      expect(body).toMatchObject({ code: 'not_kept', nearest: [{ from: '2027-05-10' }, { groupBy: [] }] });
      const withEvent = await traffic.api.post('/query', ask(id, { groupBy: ['event'] }));
      expect(withEvent.body.code).toBe('not_kept');
      expect(await traffic.query(ask(id, { groupBy: ['event'], ...DAY }))).toMatchObject({ rows: [] });
    });
  });

  test('that was deleted is counted for 30 more days', async () => {
    const traffic = await start();
    const create = () => ok(traffic.api.post('/rules', { name: 'Buy', conditions: BUY }));
    await traffic.api.delete(`/rules/${(await create()).id}`).expect(204);
    await clickOnTwoPages(traffic, 31);
    await traffic.send('2027-06-01T09:00:00Z', 1, click('/a', 'Buy'), click('/b', 'Buy', { area: 'nav' }));
    await traffic.closeDays('2027-06-02T09:00:00Z');
    const { id } = await create();
    const isExactOn = async (day) => (await traffic.query(ask(id, { from: day, to: day }))).exact;
    expect([await isExactOn('2027-05-31'), await isExactOn('2027-06-01')]).toEqual([true, false]);
  });

  test('that lived long is not pushed out by churn', async () => {
    const { project } = await start();
    let gone = [];
    const replaceWith = async (definition) => {
      const turnover = { taken: [definition], gone };
      await server.call('stats/counted-definitions#CountedDefinitions', 'update', project, 'test', turnover, 2);
      const sql = `SELECT key FROM counted_definition WHERE project_id = $1 AND last_day IS NULL`;
      gone = (await server.sql(sql, [project.id])).map(({ key }) => key);
    };
    await replaceWith('old');
    await server.setTime(at('08:00'));
    for (const churn of ['a', 'b', 'c', 'd', 'e']) await replaceWith(churn);
    const counted = await server.call(
      'stats/counted-definitions#CountedDefinitions',
      'countedIn',
      project.id,
      'test',
      DAY,
    );
    expect(counted).toHaveLength(3);
    expect(counted.map(({ definition }) => definition)).toEqual(expect.arrayContaining(['old', 'e']));
  });
});

test('the overview, the last 30 minutes, elements, events and previews', async () => {
  const traffic = await start();
  const rule = await ok(traffic.api.post('/rules', { name: 'Buy on A', conditions: [...BUY, equals('path', '/a')] }));
  await traffic.send(
    at('09:00'),
    2,
    view('/b'),
    click('/b', 'Buy'),
    custom('/b', 'signup', { props: { plan: 'pro' } }),
  );
  await traffic.send(
    at('10:00'),
    1,
    view('/a?utm_source=news'),
    click('/a', 'Buy'),
    click('/a', 'Buy'),
    click('/a', 'Help'),
  );
  const get = (path, query = {}) => ok(traffic.api.get(path, query));

  const realtime = await get('/realtime');
  expect(realtime).toMatchObject({
    visitors: 1,
    clicks: 3,
    pages: [{ path: '/a', visitors: 1 }],
    sources: [{ source: 'news' }],
  });
  expect(realtime.minutes.map(({ pageviews }) => pageviews)).toEqual([...Array(29).fill(0), 1]);

  await beforeAndAfterClose(traffic, async () => {
    const overview = await get('/overview');
    expect(overview).toMatchObject({
      totals: { visitors: 2, clicks: 4 },
      previous: { visitors: 0, bounceRate: null },
      exact: true,
    });
    expect(overview.series).toHaveLength(30);

    const first = await get('/clicked-elements', { limit: 1 });
    expect(first.items).toMatchObject([
      { element: { text: 'Buy' }, clicks: 3, visitors: 2, paths: ['/a', '/b'], rules: [{ id: rule.id }] },
    ]);
    expect(await get('/clicked-elements', { cursor: first.nextCursor })).toMatchObject({
      items: [{ element: { text: 'Help' } }],
      nextCursor: null,
    });
    expect((await get('/clicked-elements', { unnamed: true })).items).toMatchObject([
      { element: { text: 'Buy' }, clicks: 1, paths: ['/b'], rules: [] },
      { element: { text: 'Help' }, clicks: 1 },
    ]);

    expect((await get('/events')).items).toEqual([
      {
        name: 'signup',
        events: 1,
        visitors: 1,
        revenue: {},
        properties: [{ key: 'plan', values: [{ value: 'pro', events: 1 }] }],
      },
    ]);
    expect(await ok(traffic.api.post('/rules/preview', { conditions: BUY }))).toMatchObject({
      clicks: 3,
      visitors: 2,
      items: [{ clicks: 3 }],
    });
  });
});

test("an element's pages are ranked over all hosts, and any kind of rule names it", async () => {
  const traffic = await start();
  const rules = [
    [{ field: 'text', op: 'equals', value: 'HELP' }],
    [{ field: 'elementId', op: 'equals', value: 'menu' }],
    [{ field: 'text', op: 'startsWith', value: 'Sha' }],
    [...BUY.filter(({ field }) => field === 'text'), { field: 'host', op: 'equals', value: 'shop.example.com' }],
  ];
  for (const [index, conditions] of rules.entries()) {
    await ok(traffic.api.post('/rules', { name: `Rule ${index}`, conditions }));
  }
  const buying = ['/a', '/a', '/b', '/b', 'https://shop.example.com/b', '/c', '/论文'].map((page) =>
    click(page, 'Buy'),
  );
  const others = [click('/a', 'Help'), click('/a', 'Open', { elementId: 'menu' }), click('/a', 'Share')];
  await traffic.send(at('09:00'), 1, ...buying, ...others);
  const list = async (query: object) =>
    (await ok(traffic.api.get('/clicked-elements', query))).items.map(({ clicks, paths, pageCount, rules }) => [
      clicks,
      paths.join(' '),
      pageCount,
      rules.map(({ name }) => name).join(),
    ]);

  await beforeAndAfterClose(traffic, async () => {
    expect(await list({})).toEqual([
      [7, '/b /a /c', 4, 'Rule 3'],
      ...['Rule 0', 'Rule 1', 'Rule 2'].map((name) => [1, '/a', 1, name]),
    ]);
    expect(await list({ unnamed: true })).toEqual([[6, '/a /b /c', 4, '']]);
    expect(await list({ path: '/%E8%AE%BA%E6%96%87/' })).toEqual([[1, '/论文', 1, '']]);
  });
});

test('the close merges the rarest of too many values, and says so', async () => {
  const traffic = await start();
  await traffic.send(at('09:00'), 1, view('/?q=shoes'), view('/?q=shoes'));
  await server.sql(
    `INSERT INTO open_event (project_id, day, position, visitor, hour, type, host, path, query)
     SELECT project_id, day, position + 10 + n, visitor, hour, type, host, path, 'q=' || n
     FROM (SELECT * FROM open_event WHERE project_id = $1 LIMIT 1) one, generate_series(1, 10004) n`,
    [traffic.project.id],
  );
  await traffic.closeDays(at('09:00', 11));
  expect(await traffic.query({ metrics: ['pageviews'], groupBy: ['query'], limit: 2 })).toMatchObject({
    rows: [
      { query: '(other)', pageviews: 5 },
      { query: 'q=shoes', pageviews: 2 },
    ],
    exact: false,
  });
  expect(await traffic.query({ metrics: ['pageviews'], groupBy: ['path'] })).toMatchObject({
    rows: [{ pageviews: 10_006 }],
    exact: true,
  });
});

test('on a day with too many property keys, only answers that miss one are inexact', async () => {
  const traffic = await start();
  const rare = Array.from({ length: 52 }, (_, index) => `key ${index + 10}`);
  await traffic.send(at('09:00'), 1, ...rare.map((key) => custom('/', 'set', { props: { plan: 'pro', [key]: 'on' } })));
  await traffic.closeDays(at('09:00', 11));
  const by = (key) => traffic.query({ metrics: ['events'], groupBy: [`prop:${key}`] });
  expect(await by('plan')).toMatchObject({ rows: [{ 'prop:plan': 'pro', events: 52 }], exact: true, notes: [] });
  expect(await by('key 61')).toMatchObject({ exact: false, notes: [expect.stringContaining('property keys')] });
  expect(await ok(traffic.api.get('/events'))).toMatchObject({ exact: false });
});

test('a property with too many values costs the other properties nothing', async () => {
  const traffic = await start();
  await traffic.send(at('09:00'), 1, custom('/', 'order', { props: { plan: 'pro' } }));
  await server.sql(
    `INSERT INTO open_event (project_id, day, position, visitor, hour, type, event, props)
     SELECT project_id, day, position + n, visitor, hour, type, event, jsonb_build_object('number', n::text)
     FROM open_event, generate_series(1, 10003) n WHERE project_id = $1`,
    [traffic.project.id],
  );
  await traffic.closeDays(at('09:00', 11));
  const by = (key) => traffic.query({ metrics: ['events'], groupBy: [`prop:${key}`], limit: 2 });
  expect(await by('plan')).toMatchObject({ rows: [{ 'prop:plan': null }, { 'prop:plan': 'pro' }], exact: true });
  expect(await by('number')).toMatchObject({ rows: [{ 'prop:number': '(other)', events: 3 }, {}], exact: false });
});

test("one event's many values do not crowd another's properties out of the list", async () => {
  const traffic = await start();
  await traffic.send(at('09:00'), 1, custom('/', 'signup', { props: { plan: 'pro' } }));
  await server.sql(
    `INSERT INTO open_event (project_id, day, position, visitor, hour, type, event, props)
     SELECT project_id, day, position + n, visitor, hour, type, 'order',
            (SELECT jsonb_object_agg('key' || key, least(n, 2600)::text) FROM generate_series(1, 20) key)
     FROM open_event, generate_series(1, 2601) n WHERE project_id = $1`,
    [traffic.project.id],
  );
  const [order, signup] = (await ok(traffic.api.get('/events'))).items;
  expect(order.properties).toHaveLength(20);
  expect(order.properties[0].values.map(({ value }) => value)).toEqual(['2600', '1', '10', '100', '1000']);
  expect(signup.properties).toEqual([{ key: 'plan', values: [{ value: 'pro', events: 1 }] }]);
});
