// Small exports in the shapes that Plausible and Umami write, and the calls that import them.
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { ZipFile } from 'yazl';
import { type Api, ok } from '../support/api.js';

export type Files = Record<string, string | Buffer>;

export const NOW = '2027-03-10T12:00:00Z';
export const MARCH = { from: '2027-03-01', to: '2027-03-10' };

const OF_VISITS = '"visitors","visits","visit_duration","bounces","pageviews"';
const plausibleFile = (table: string, ...lines: string[]) => ({
  [`imported_${table}_20270301_20270302.csv`]: `${lines.join('\n')}\n`,
});

export const VISITORS_FILE = 'imported_visitors_20270301_20270302.csv';
export const PLAUSIBLE = {
  ...plausibleFile(
    'visitors',
    '"date","visitors","pageviews","bounces","visits","visit_duration"',
    '"2027-03-01",10,30,4,12,600',
    '"2027-03-02",1200,2500,646,1288,38400',
  ),
  ...plausibleFile(
    'sources',
    '"date","source","referrer","utm_source","utm_medium","utm_campaign","utm_content","utm_term","pageviews","visitors","visits","visit_duration","bounces"',
    '"2027-03-01","Google","google.de/search","","","","","",12,4,5,300,1',
    '"2027-03-01","Newsletter","","Newsletter","email","For jo@example.com","","",8,3,3,200,1',
    '"2027-03-01","","","","","","","",10,3,4,100,2',
    '"2027-03-02","Hacker News","","","","","","",2500,1200,1288,38400,646',
  ),
  ...plausibleFile(
    'pages',
    '"date","hostname","page","visits","visitors","pageviews","total_scroll_depth"',
    '"2027-03-01","example.com","/",12,10,22,0',
    '"2027-03-01","example.com","/orders/1234567/",3,3,5,0',
    '"2027-03-01","example.com","/orders/7654321",2,2,3,0',
    '"2027-03-02","example.com","/caf%C3%A9",1288,1200,2500,0',
  ),
  ...plausibleFile(
    'entry_pages',
    '"date","entry_page","visitors","entrances","visit_duration","bounces","pageviews"',
    '"2027-03-01","/",10,12,600,4,30',
  ),
  ...plausibleFile(
    'exit_pages',
    '"date","exit_page","visitors","visit_duration","exits","bounces","pageviews"',
    '"2027-03-01","/",10,600,12,4,30',
  ),
  ...plausibleFile(
    'custom_events',
    '"date","name","link_url","path","visitors","events"',
    '"2027-03-01","Signup","","",2,3',
    '"2027-03-01","engagement","","",10,41',
  ),
  ...plausibleFile(
    'locations',
    `"date","country","region","city",${OF_VISITS}`,
    '"2027-03-01","DE","DE-BE",2950159,6,7,400,2,20',
    '"2027-03-01","DE","DE-HH",2911298,3,4,150,1,9',
    '"2027-03-01","ZZ","",0,1,1,50,1,1',
  ),
  ...plausibleFile(
    'devices',
    `"date","device",${OF_VISITS}`,
    '"2027-03-01","Laptop",6,7,400,2,20',
    '"2027-03-01","Desktop",4,5,200,2,10',
  ),
  ...plausibleFile(
    'browsers',
    `"date","browser","browser_version",${OF_VISITS}`,
    '"2027-03-01","Microsoft Edge","131.0",10,12,600,4,30',
  ),
  ...plausibleFile(
    'operating_systems',
    `"date","operating_system","operating_system_version",${OF_VISITS}`,
    '"2027-03-01","Mac","10.15",10,12,600,4,30',
  ),
};

const UMAMI_COLUMNS =
  `website_id,session_id,visit_id,event_id,hostname,browser,os,device,screen,language,country,region,
  city,url_path,url_query,utm_source,utm_medium,utm_campaign,utm_content,utm_term,referrer_path,referrer_query,
  referrer_domain,page_title,gclid,fbclid,msclkid,ttclid,li_fat_id,twclid,lcp,inp,cls,fcp,ttfb,event_type,event_name,tag,
  distinct_id,created_at,job_id`.split(/,\s*/);

export const uuidOf = (number: number) => `5e551011-0000-4000-8000-${number.toString(16).padStart(12, '0')}`;

const USUAL = {
  website_id: uuidOf(0),
  session_id: uuidOf(1),
  hostname: 'example.com',
  browser: 'edge-chromium',
  os: 'Windows 10',
  device: 'laptop',
  language: 'de-DE',
  country: 'DE',
  url_path: '/',
  page_title: 'Shoes, "boots" and more',
  event_type: 1,
  job_id: '\\N',
};

const quoted = (value: unknown) => (typeof value === 'number' ? value : `"${String(value).replaceAll('"', '""')}"`);

export const umamiLine = (event: object, columns = UMAMI_COLUMNS) => {
  const cells = { ...USUAL, ...event };
  return `${columns.map((column) => quoted(cells[column] ?? '')).join(',')}\n`;
};

export const umamiCsv = (events: object[], columns = UMAMI_COLUMNS) =>
  `${columns.join(',')}\n${events.map((event) => umamiLine(event, columns)).join('')}`;

/** Not in order of time, as real exports are not. */
export const UMAMI_EVENTS = [
  { created_at: '2027-03-02 09:00:00', url_query: 'utm_source=News&token=secret', url_path: '/orders/1234567' },
  { created_at: '2027-03-01 10:01:00', url_path: '/pricing', referrer_domain: 'example.com' },
  { created_at: '2027-03-01 10:00:00', referrer_domain: 'www.google.com' },
  { created_at: '2027-03-01 10:02:00', url_path: '/pricing', event_type: 2, event_name: 'Signup' },
  { created_at: '2027-03-01 10:02:01', event_type: 5 },
  { created_at: '2027-03-01 23:30:00', session_id: uuidOf(2), browser: 'ios', os: 'iOS', device: 'mobile' },
];
export const UMAMI = { 'website_event.csv': umamiCsv(UMAMI_EVENTS) };

export function zipped(files: Files, compress = true) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name, { compress });
  zip.end();
  return buffer(zip.outputStream);
}

export function upload(api: Api, files: Files, query: object = {}) {
  const request = api.request('post', '/imports').query(query);
  for (const [name, content] of Object.entries(files)) request.attach('file', Buffer.from(content), name);
  return request;
}

/** The import, once `isThere` holds for it. */
export async function follow(api: Api, { id }: { id: string }, isThere = (state) => state.status !== 'running') {
  for (;;) {
    const state = await ok(api.get(`/imports/${id}`));
    if (isThere(state)) return state;
    await setTimeout(20);
  }
}

export const preview = async (api: Api, files: Files, query = {}) => follow(api, await ok(upload(api, files, query)));
export const importFiles = (api: Api, files: Files) => preview(api, files, { dryRun: false });
