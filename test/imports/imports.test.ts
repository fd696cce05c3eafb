import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import pg from 'pg';
import { until } from '../faults/workload.js';
import { useFolder } from '../operating/command.js';
import { type Api, ok } from '../support/api.js';
import { browserAt, postEvents, view } from '../support/events.js';
import { addPerson } from '../support/people.js';
import { useServer } from '../support/server.js';
import { onCitus, onPostgres } from '../support/test-database.js';
import {
  follow,
  importFiles,
  MARCH,
  NOW,
  PLAUSIBLE,
  preview,
  UMAMI,
  UMAMI_EVENTS,
  umamiCsv,
  upload,
  uuidOf,
  VISITORS_FILE,
  zipped,
} from './exports.js';

// The busier days are counted in parts.
const server = useServer({ now: NOW, env: { EVENTS_IN_MEMORY: '2' } });
const FIRST = { from: '2027-03-01', to: '2027-03-01' };
const TRAILS = ['staged_batch', 'staged_total'];
const ALL_TABLES = [...TRAILS, 'project_day', 'day_total', 'journey_total', 'funnel_total'];

async function newProject(settings = {}) {
  const project = await server.createProject(settings);
  return { project, api: server.admin.in(project) };
}

const ask = (api: Api, metrics: string[], groupBy: string[] = [], more = {}) =>
  ok(api.post('/query', { ...MARCH, metrics, groupBy, ...more }));
const valuesOf = async (...question: Parameters<typeof ask>) => (await ask(...question)).rows.map(Object.values);

async function tablesWithRows(project: { id: string }, tables = ALL_TABLES) {
  const selects = tables.map((table) => `SELECT '${table}' AS name FROM ${table} WHERE project_id = $1`);
  return (await server.sql(selects.join(' UNION '), [project.id])).map(({ name }) => name);
}

async function untilItHasRows(project: { id: string }, table: string) {
  await until(async () => (await tablesWithRows(project, [table])).length > 0);
}

/** Events on so many days that their import is still running when a test looks. */
const longHistory = (days: number, more: object[] = []) => ({
  'website_event.csv': umamiCsv([
    ...Array.from({ length: 3000 }, (_, index) => ({
      session_id: uuidOf(index),
      created_at: new Date(Date.UTC(2025, 0, 1 + (index % days))).toISOString(),
    })),
    ...more,
  ]),
});

describe("Plausible's export", () => {
  let api: Api;
  let project;
  beforeAll(async () => {
    ({ api, project } = await newProject());
    await importFiles(api, { 'example_com_20270303.zip': await zipped(PLAUSIBLE, false) });
  });

  test('is previewed by default, as a ZIP or as its files, and nothing is stored', async () => {
    const fresh = await newProject();
    const response = await upload(fresh.api, { 'export.zip': await zipped(PLAUSIBLE) }).expect(202);
    expect(response.body).toMatchObject({ status: 'running', progress: 0, error: null, dryRun: true });
    const totals = { visitors: 1210, pageviews: 2530, events: 3 };
    const figures = { status: 'done', progress: 1, source: 'plausible', from: '2027-03-01', days: 2, totals };
    expect(await follow(fresh.api, response.body)).toMatchObject(figures);
    expect(await preview(fresh.api, PLAUSIBLE)).toMatchObject(figures);
    expect(await tablesWithRows(fresh.project)).toEqual([]);
    expect((await ok(fresh.api.get('/imports'))).items).toEqual([]);
  });

  test('answers exactly what it has, under the names that live events get', async () => {
    expect(await ask(api, ['visitors', 'visits', 'pageviews', 'bounceRate', 'visitSeconds', 'events'])).toMatchObject({
      rows: [{ visitors: 1210, visits: 1300, pageviews: 2530, bounceRate: 0.5, visitSeconds: 30, events: 3 }],
      exact: true,
    });
    expect(await valuesOf(api, ['pageviews'], ['path'])).toEqual([
      ['/café', 2500],
      ['/', 22],
      ['/orders/:id', 8],
    ]);
    expect(await valuesOf(api, ['visits'], ['source', 'channel', 'referrer', 'utmCampaign'])).toEqual([
      ['Hacker News', 'social', null, null, 1288],
      ['Google', 'search', 'google.de', null, 5],
      [null, 'direct', null, null, 4],
      ['newsletter', 'email', null, 'for :email', 3],
    ]);
    const topOf = { country: ['DE', 9], device: ['desktop', 10], browser: ['Edge', 10], os: ['macOS', 10] };
    for (const [dimension, top] of Object.entries({ ...topOf, entryPath: ['/', 10], event: ['Signup', 2] })) {
      const { rows, exact } = await ask(api, ['visitors'], [dimension], FIRST);
      expect([Object.values(rows[0]), exact]).toEqual([top, true]);
    }
    expect(await tablesWithRows(project, TRAILS)).toEqual([]);
  });

  test('is read without its properties, which newer exports have', async () => {
    const props = '"date","property","value","visitors","events"\n"2027-03-01","plan","pro",2,3\n';
    const zip = await zipped({ 'imported_custom_props.csv': props, ...PLAUSIBLE });
    expect(await importFiles((await newProject()).api, { 'export.zip': zip })).toMatchObject({
      error: null,
      totals: { visitors: 1210, pageviews: 2530, events: 3 },
      notes: ['imported_custom_props.csv is left out: properties are not imported.'],
    });
  });

  test('gives a visit without a page view no entry or exit page', async () => {
    const fresh = await newProject();
    await importFiles(fresh.api, {
      'entries.csv': 'date,entry_page,entrances\n2027-03-01,/,5\n2027-03-01,"",2\n',
      'exits.csv': 'date,exit_page,exits\n2027-03-01,/,5\n2027-03-01,"",2\n',
    });
    for (const dimension of ['entryPath', 'exitPath']) {
      expect(await valuesOf(fresh.api, ['visits'], [dimension])).toEqual([
        ['/', 5],
        [null, 2],
      ]);
    }
  });

  test('says that visitors are upper bounds where scrubbing made one page of several', async () => {
    expect(await ask(api, ['visitors'], ['path'], FIRST)).toMatchObject({ exact: false, upperBounds: true });
    expect(await ask(api, ['pageviews'], ['path'], FIRST)).toMatchObject({ exact: true });
  });

  test('never gives zero for what it does not have', async () => {
    const saysSo = { exact: false, notes: [expect.stringContaining('imported from Plausible')] };
    const filters = [
      { field: 'path', op: 'equals', value: '/' },
      { field: 'country', op: 'equals', value: 'DE' },
    ];
    expect(await ask(api, ['visitors'], [], { filters })).toMatchObject({ ...saysSo, rows: [{ visitors: null }] });
    expect(await ask(api, ['visits', 'clicks'])).toMatchObject({ ...saysSo, rows: [{ visits: 1300, clicks: null }] });
    expect(await ask(api, ['revenue'])).toMatchObject({ ...saysSo, rows: [{ revenue: null }] });
    expect(await valuesOf(api, ['revenue'], ['day'], { from: '2027-03-02', to: '2027-03-03' })).toEqual([
      ['2027-03-02', null],
      ['2027-03-03', {}],
    ]);
    expect((await ok(api.get('/overview', MARCH))).totals).toMatchObject({ clicks: null, revenue: null });
    expect((await ok(api.get('/events', MARCH))).items).toMatchObject([{ name: 'Signup', revenue: null }]);
    expect(await ask(api, ['events'], ['prop:plan'])).toMatchObject({ ...saysSo, rows: [] });
    expect((await valuesOf(api, ['bounceRate'], ['path'])).map(([, rate]) => rate)).toEqual([null, null, null]);
    expect(new Set((await valuesOf(api, ['pageviews'], ['hour'], FIRST)).map(([, count]) => count))).toEqual(
      new Set([null]),
    );
    const byDay = await valuesOf(api, ['visitors'], ['day'], { filters: filters.slice(1), to: '2027-03-03' });
    expect(byDay.map(([, visitors]) => visitors)).toEqual([9, null, 0]);
    for (const report of ['/journeys', '/click-problems', '/clicked-elements']) {
      expect(await ok(api.get(report, MARCH))).toMatchObject({ ...saysSo, items: [] });
    }
  });

  test('keeps its days out of rates, cuts and funnels that it has no part in', async () => {
    await server.setTime('2027-02-28T12:00:00Z');
    const { project } = await newProject();
    const steps = ['/', '/pricing'].map((path) => ({ type: 'page', path }));
    const funnel = await ok(server.admin.in(project).post('/funnels', { name: 'Buy', steps }));
    await server.setTime('2027-03-03T12:00:00Z');
    const mixed = server.admin.in(project);
    await postEvents(browserAt(server.anonymous), project, [view('/')]).expect(202);
    await importFiles(mixed, PLAUSIBLE);

    const home = { filters: [{ field: 'path', op: 'equals', value: '/' }] };
    expect(await valuesOf(mixed, ['pageviews', 'bounceRate'], [], home)).toEqual([[23, null]]);
    const today = await ok(mixed.post('/query', { period: 'today', metrics: ['visitors'], compare: true }));
    expect(today.previous).toMatchObject({ rows: [{ visitors: 1200 }], lastHour: null });
    expect(await ok(mixed.get(`/funnels/${funnel.id}/report`, MARCH))).toMatchObject({
      countedDays: 1,
      missingDays: ['2027-03-01', '2027-03-02'],
    });
    await server.setTime(NOW);
  });
});

describe("Umami's events", () => {
  test('read as live events do, and no visitor stays', async () => {
    const { api, project } = await newProject({ timezone: 'Europe/Berlin' });
    const files = { ...UMAMI, 'event_data.csv': 'website_id,session_id,url_path,data_key,data_type,created_at\n' };
    expect(await importFiles(api, { 'umami.zip': await zipped(files) })).toMatchObject({
      status: 'done',
      source: 'umami',
      days: 2,
      totals: { visitors: 3, pageviews: 4, events: 1 },
      notes: [expect.stringContaining('event_data.csv'), expect.stringContaining('1 row')],
    });
    expect(await valuesOf(api, ['visitors', 'bounceRate', 'visitSeconds'], ['day'], { to: '2027-03-02' })).toEqual([
      ['2027-03-01', 1, 0, 120],
      ['2027-03-02', 2, 1, 0],
    ]);
    expect(await valuesOf(api, ['pageviews'], ['source', 'entryPath', 'browser', 'os', 'device', 'language'])).toEqual([
      ['Google', '/', 'Edge', 'Windows', 'desktop', 'de', 2],
      ['news', '/orders/:id', 'Edge', 'Windows', 'desktop', 'de', 1],
      [null, '/', 'Safari', 'iOS', 'mobile', 'de', 1],
    ]);
    const journeys = await ok(api.get('/journeys', FIRST));
    expect(journeys.items[0].steps.map(({ name }) => name)).toEqual(['/', '/pricing', 'Signup']);
    expect(await ask(api, ['clicks'])).toMatchObject({ exact: false, rows: [{ clicks: null }] });
    expect(await tablesWithRows(project, TRAILS)).toEqual([]);
    const [{ kept }] = await server.sql('SELECT json_agg(t)::text AS kept FROM day_total t');
    expect(kept).not.toMatch(/5e551011|secret|1234567/);
  });

  test('from a PostgreSQL dump leave out other sites, and do not pass off missing columns as unknown', async () => {
    const { api } = await newProject();
    await ok(api.patch('', { excludedPaths: ['/admin/*'] }));
    const dump = `event_id,website_id,session_id,created_at,url_path,url_query,referrer_domain,event_type,event_name,hostname
1,a,s1,2027-03-02 01:30:00.25+02,/,,,1,,example.com
2,a,s1,2027-03-01 23:31:00+00,/admin/users,,,1,,example.com
3,b,s2,2027-03-01 10:00:00+00,/,,,1,,other.example
4,a,s1,2027-03-10 10:00:00+00,/,,,1,,example.com\n`;
    const { notes, ...result } = await importFiles(api, { 'dump.csv.gz': gzipSync(dump) });
    expect(result).toMatchObject({ ...FIRST, totals: { visitors: 1, pageviews: 1 } });
    expect(notes.join()).toMatch(/other\.example.*excludes.*no country.*1 day from today on/);
    expect(await ask(api, ['visitors'], ['country'])).toMatchObject({ exact: false, rows: [] });

    const withoutHosts = dump.replace(/,[\w.]+$/gm, '');
    expect((await preview(api, { 'dump.csv': withoutHosts })).error).toMatch(/line 4, column website_id: a second/);
  });
});

describe('a long export', () => {
  const large = useServer({ now: NOW });
  const NAMES = ['null', 'a "b", {c}', 'back\\slash', 'Größe 😀'];

  test('counts a row that comes long after the rest of its day, and keeps text as it is', async () => {
    const api = large.admin.in(await large.createProject());
    const on = (day: number, visitor: number, more = {}) => ({
      session_id: uuidOf(visitor),
      created_at: `2027-03-0${day} 10:00:00`,
      ...more,
    });
    const rows = [
      on(1, 0),
      ...Array.from({ length: 12_000 }, (_, index) => on(2, index % 100)),
      on(1, 0),
      ...NAMES.map((name) => on(1, 1, { event_type: 2, event_name: name })),
    ];
    await importFiles(api, { 'website_event.csv': umamiCsv(rows) });

    expect(await valuesOf(api, ['visitors', 'pageviews'], ['day'], { to: '2027-03-02' })).toEqual([
      ['2027-03-01', 2, 2],
      ['2027-03-02', 100, 12_000],
    ]);
    expect((await valuesOf(api, ['events'], ['event'])).map(([name]) => name).sort()).toEqual([...NAMES].sort());
    expect((await ok(api.get('/journeys', FIRST))).totalVisits).toBe(2);
  });
});

describe('an import', () => {
  test('leaves out days with data, doubles nothing, leaves today alone, and can be removed', async () => {
    const { api, project } = await newProject();
    const browser = browserAt(server.anonymous);
    const first = await importFiles(api, { 'one.csv': umamiCsv(UMAMI_EVENTS.slice(0, 1)) });
    await postEvents(browser, project, [view('/')]).expect(202);
    const both = await Promise.all([importFiles(api, PLAUSIBLE), importFiles(api, PLAUSIBLE)]);
    expect(both.map(({ days, skippedDays }) => [days, skippedDays]).sort()).toEqual([
      [0, ['2027-03-01', '2027-03-02']],
      [1, ['2027-03-02']],
    ]);
    await postEvents(browser, project, [view('/')]).expect(202);
    const days = async () => (await valuesOf(api, ['pageviews'], ['day'])).map(([, pageviews]) => pageviews);
    expect(await days()).toEqual([30, 1, 0, 0, 0, 0, 0, 0, 0, 2]);

    for (const { id } of both) await api.delete(`/imports/${id}`).expect(204);
    expect(await days()).toEqual([0, 1, 0, 0, 0, 0, 0, 0, 0, 2]);
    expect((await ok(api.get('/imports'))).items).toEqual([first]);
    await (await newProject()).api.delete(`/imports/${first.id}`).expect(404);
  });

  test('that fails on its last row leaves nothing', async () => {
    const { api, project } = await newProject();
    expect(await importFiles(api, longHistory(3, [{ created_at: NOW, event_type: 'Paris' }]))).toMatchObject({
      status: 'failed',
      error: 'website_event.csv, line 3002, column event_type: "Paris" is not a whole number.',
    });
    expect(await tablesWithRows(project)).toEqual([]);
  });

  test('is unseen while it runs, and leaves nothing when it is stopped', async () => {
    const { api, project } = await newProject();
    const { id } = await ok(upload(api, longHistory(600), { dryRun: false }));
    await untilItHasRows(project, 'day_total');
    expect(await valuesOf(api, ['pageviews'], [], { from: '2025-01-01' })).toEqual([[0]]);
    await api.delete(`/imports/${id}`).expect(204);
    await importFiles(api, { 'none.csv': umamiCsv([]) });
    expect(await tablesWithRows(project)).toEqual([]);
    expect(server.output.match(/.*ERROR.*/)).toBeNull();
  });

  test('whose server was killed is swept away', async () => {
    const { api, project } = await newProject();
    const started = await ok(upload(api, longHistory(600), { dryRun: false }));
    await untilItHasRows(project, 'day_total');
    await server.halt('SIGKILL');
    await server.start();
    await server.setTime('2027-03-10T12:02:00Z');
    await server.runJobs();
    expect(await follow(api, started)).toMatchObject({ status: 'failed', error: expect.stringContaining('stopped') });
    expect(await tablesWithRows(project)).toEqual([]);
  });

  test('is for owners, and for no connection', async () => {
    const { project } = await newProject();
    const editor = await addPerson(server, { projects: [project] });
    for (const { api } of [editor, await server.connect([project])]) await upload(api.in(project), UMAMI).expect(403);
  });
});

describe('files', () => {
  let api: Api;
  beforeAll(async () => ({ api } = await newProject()));
  const header = 'date,visitors,pageviews\n';

  test.each([
    [
      'semicolons, a title and empty rows',
      'Visitors;;\r\n\r\nDate;Visitors;Page-Views;Pageviews\r\n;;;\r\n13.02.2027;1.200;0;7',
    ],
    ['tabs, a mark and old line ends', '\ufeff"DATE"\t"VISITORS"\t"PAGEVIEWS"\r 13 Feb 2027 \t1200.0\t7\r'],
    ['exponents', 'date,visitors,pageviews\n2027-02-13,1.200E+03,7E+00'],
    ['spreadsheet dates and numbers', 'sep=,\ndate,visitors,pageviews,,\n2/13/27 0:00,"1,200",7,,\n'],
  ])('with %s read as clean ones do', async (_, text) => {
    expect(await preview(api, { 'saved.csv': text })).toMatchObject({
      from: '2027-02-13',
      totals: { visitors: 1200, pageviews: 7 },
    });
  });

  test.each([
    ['Plausible', 'date,name,visitors,events\n2027-03-01,"NULL",1,1\n'],
    [
      'Umami',
      umamiCsv([1, 2].map((event_type) => ({ created_at: '2027-03-01 10:00:00', event_type, event_name: 'NULL' }))),
    ],
  ])('from %s may have a custom event that is named NULL', async (_, text) => {
    const fresh = await newProject();
    expect((await importFiles(fresh.api, { 'a.csv': text })).error).toBeNull();
    expect(await valuesOf(fresh.api, ['events'], ['event'])).toEqual([['NULL', 1]]);
  });

  test('of many chunks read the same in every kind of archive', async () => {
    const files = longHistory(3);
    const gzip = gzipSync(files['website_event.csv']);
    for (const archive of [gzip, await zipped(files), await zipped(files, false), await zipped({ 'a.csv.gz': gzip })]) {
      expect(await preview(api, { export: archive })).toMatchObject({ totals: { visitors: 3000, pageviews: 3000 } });
    }
  });

  test('with dates that read two ways are settled by a later date or by dateOrder, and never guessed', async () => {
    const files = { 'a.csv': `${header}01/02/2027,1,1\n` };
    expect((await preview(api, files)).error).toMatch(/line 2, column date: .* date order/);
    expect(await preview(api, files, { dateOrder: 'mdy' })).toMatchObject({ from: '2027-01-02' });
    expect(await preview(api, { 'a.csv': `${files['a.csv']}13/02/2027,1,1` })).toMatchObject({ from: '2027-02-01' });
  });

  test.each([
    [{ 'a.csv': `Title\n\n${header}\n2027-03-01,Paris,1` }, /^a\.csv, line 5, column visitors: "Paris" is not a whole/],
    [{ 'a.csv': `${header}2027-03-01,,1` }, /line 2, column visitors: an empty cell/],
    [{ 'a.csv': `${header}2027-03-01,1.23E+06,1` }, /column visitors: "1.23E\+06" is not/],
    [{ 'a.csv': `${header}2027-02-30,1,1` }, /line 2, column date: "2027-02-30" is not a date/],
    [{ 'a.csv': `${header}2027-03-01,1,200,7` }, /line 2: the row has 4 cells/],
    [{ 'a.csv': `${header}2027-03-01,1,1\n"2027-03-02,1,1\n` }, /line 3: a quotation mark/],
    [{ 'a.csv': umamiCsv([{ created_at: NOW, page_title: 'Two\nlines' }, {}]) }, /line 4, column created_at/],
    [{ 'a.csv': PLAUSIBLE[VISITORS_FILE], 'b.csv': PLAUSIBLE[VISITORS_FILE] }, /b\.csv, line 2.* count twice/],
    [{ 'a.csv': UMAMI['website_event.csv'], 'b.csv': UMAMI['website_event.csv'] }, /by itself/],
    [{ 'a.csv': umamiCsv([{ created_at: NOW, hostname: 'other.example' }]) }, /other\.example.*Add the domain/],
    [{ 'a.csv.gz': gzipSync(UMAMI['website_event.csv']).subarray(0, -20) }, /a\.csv\.gz cannot be read/],
    [{ 'a.csv': Buffer.from('date,page,visitors\n2027-03-01,/café,1\n', 'latin1') }, /not text in UTF-8/],
    [{ 'pages.csv': 'x,y\n/,12\n' }, /summary export, which has no dates.*website_event/],
    [{ 'export.json': '{"zip":"UEsDBAo="}' }, /summary export/],
    [{ 'pages.csv': 'name,visitors,pageviews,bounce_rate\n/,1,1,50\n' }, /Plausible's dashboard/],
    [{ 'empty.csv': '' }, /empty\.csv has no header/],
  ])('that are faulty fail with the cause (%#)', async (files, error) => {
    expect(await preview(api, files)).toMatchObject({ status: 'failed', error: expect.stringMatching(error) });
  });

  test('in a ZIP fail if a byte of them has changed', async () => {
    const zip = await zipped({ 'a.csv': 'date,visitors\n2027-03-01,1111\n' }, false);
    zip.write('9', zip.indexOf('1111'));
    const { error } = await importFiles((await newProject()).api, { 'a.zip': zip });
    expect(error).toMatch(/a\.csv cannot be read: the ZIP is damaged/);
  });

  test('from Umami name in-app browsers and paths with a backslash as live events do', async () => {
    const fresh = await newProject();
    const row = { created_at: '2027-03-01 10:00:00', url_path: '/a\\b' };
    const rows = ['facebook', 'instagram', 'vivaldi'].map((browser) => ({ ...row, browser, session_id: browser }));
    await importFiles(fresh.api, { 'a.csv': umamiCsv(rows) });
    expect(await valuesOf(fresh.api, ['visitors'], ['path', 'browser'])).toEqual([
      ['/a%5Cb', 'Safari', 2],
      ['/a%5Cb', 'Vivaldi', 1],
    ]);
  });

  test('that are missing, damaged or too large to unpack are refused at once', async () => {
    expect((await api.post('/imports', {}).expect(400)).body.detail).toMatch(/file is required/);
    expect((await upload(api, UMAMI).field('dryRun', 'false').expect(400)).body.detail).toMatch(/options in the query/);
    const zip = await zipped({ 'a.csv': header, 'b.csv': header, 'c.csv': header });
    expect((await upload(api, { 'a.zip': zip.subarray(0, 50) }).expect(400)).body.detail).toMatch(/damaged ZIP/);
    // Each entry of the directory gives its unpacked size 24 bytes in.
    for (const { index } of zip.toString('latin1').matchAll(/PK.{2}(?=.{42}[abc]\.csv)/gs)) {
      zip.writeUInt32LE(4e9, index + 24);
    }
    expect((await upload(api, { 'a.zip': zip }).expect(413)).body.detail).toMatch(/8 GiB/);
  });
});

describe('the command', () => {
  const [inUmamisFolder, inPlausiblesFolder] = [useFolder(), useFolder()];
  const runImport = (...words: string[]) =>
    promisify(execFile)(process.execPath, ['dist/main.js', 'import', ...words], { env: { ...server.database.env } });

  test('previews, and imports with --yes', async () => {
    const { api } = await newProject({ domains: ['command.example'] });
    const events = ['/', '/pricing'].map((url_path) => ({ url_path, hostname: '', created_at: '2024-05-01 10:00:00' }));
    await writeFile(inUmamisFolder('website_event.csv'), umamiCsv(events));
    const command = (...words: string[]) => runImport('command.example', inUmamisFolder(), ...words);
    await server.halt();
    try {
      expect((await command()).stdout).toMatch(/^Would import 1 day.*pageviews +2.*--yes/s);
      expect(await command('--yes')).toMatchObject({
        stdout: expect.stringMatching(/^Imported 1 day/),
        stderr: expect.stringContaining('100%'),
      });
    } finally {
      await server.start();
    }
    expect(await ok(api.get('/journeys', { from: '2024-05-01', to: '2024-05-01' }))).toMatchObject({ totalVisits: 1 });
  });

  (onPostgres && !onCitus ? test : test.skip)('leaves nothing after Ctrl-C during its last step', async () => {
    const { project } = await newProject();
    await writeFile(inPlausiblesFolder('visitors.csv'), 'date,visitors\n2024-05-01,1\n');
    const blocker = new pg.Client(server.database.env.DATABASE_URL);
    await blocker.connect();
    try {
      // Publishing deletes the day's staged rows, and so waits for this one.
      await server.sql(`INSERT INTO staged_total (project_id, day, report) VALUES ($1, '2024-05-01', '')`, [
        project.id,
      ]);
      await blocker.query('BEGIN; SELECT FROM staged_total FOR UPDATE');
      const command = runImport(project.id, inPlausiblesFolder(), '--yes');
      await until(() => server.blockedSessions());
      command.child.kill('SIGINT');
      await blocker.query('COMMIT');
      await expect(command).rejects.toMatchObject({ stderr: expect.stringContaining('Nothing was imported') });
    } finally {
      await blocker.end();
    }
    expect(await tablesWithRows(project)).toEqual([]);
  });
});
