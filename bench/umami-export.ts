// An export of Umami Cloud's, with all of its columns and the long tails that keep a reader from remembering every value.
import { randomBytes, randomUUID } from 'node:crypto';
import { generateTraffic } from '../src/demo/traffic/generate-traffic.js';
import { umamiCsv, umamiLine } from '../test/imports/exports.js';

const ROWS_A_DAY = 50_000;
const FIRST_DAY = Date.UTC(2024, 0, 1);
const DAY = 86_400_000;
const DEVICES = [
  { browser: 'chrome', os: 'Windows 10', device: 'laptop', screen: '1536x864' },
  { browser: 'ios', os: 'iOS', device: 'mobile', screen: '390x844' },
  { browser: 'chrome', os: 'Android OS', device: 'mobile', screen: '412x915' },
  { browser: 'firefox', os: 'Linux', device: 'desktop', screen: '2560x1440' },
  { browser: 'safari', os: 'Mac OS', device: 'laptop', screen: '1440x900' },
];
const PLACES =
  `US en-US Austin,DE de-DE München,GB en-GB Leeds,FR fr-FR Lyon,IN en-IN Pune,US es-US Miami,NL nl Utrecht,
  CA fr-CA Montréal,BR pt-BR Belém,US en Denver,ES es-ES Málaga,JP ja Ōsaka,PL pl-PL Łódź`
    .split(/,\s*/)
    .map((place) => place.split(' '))
    .map(([country, language, city]) => ({ country, language, city, region: `${country}-01` }));
const WORDS = `best care cheap clean compare fit fix light long pack rain return review size small summer wash
  warm wide winter`.split(/\s+/);

const word = () => WORDS[Math.floor(Math.random() * WORDS.length)];

/** What `<name>` in a row stands for. It is drawn anew for every row of every day. */
const DRAWS = {
  event: randomUUID,
  click: () => randomBytes(45).toString('base64url'),
  order: () => Math.floor(1e7 + 9e7 * Math.random()),
  article: () => [word(), word(), word(), word()].join('-'),
  search: () => [word(), word(), word()].join('+'),
};

/** One page in 20 is one of 160,000 articles, one in 50 an order's. Searches vary, and no click id comes twice. */
function addressOf(page: URL, index: number) {
  const path = index % 20 === 7 ? '/help/<article>' : index % 50 === 3 ? '/orders/<order>' : page.pathname;
  const isAd = page.searchParams.get('utm_medium') === 'cpc';
  return {
    ...Object.fromEntries([...page.searchParams].filter(([key]) => key.startsWith('utm_'))),
    hostname: page.hostname,
    url_path: path,
    url_query: page.search.slice(1).replace(/^q=.*/, 'q=<search>') + (isAd ? '&gclid=<click>' : ''),
    gclid: isAd ? '<click>' : '',
    page_title: `${page.pathname.replace(/\W/g, ' ').trim()} – Shoes, "boots" and more`,
  };
}

/** The demo shop's page views and custom events. */
function oneDay() {
  const range = { from: new Date(FIRST_DAY), to: new Date(FIRST_DAY + DAY) };
  const visitors = new Map();
  const rows = [];
  for (const sent of generateTraffic({ projectId: '', ...range, eventsPerDay: 2 * ROWS_A_DAY, eventsPerRequest: 1 })) {
    const [{ type, url, referrer, name }] = sent.body.events;
    if (type !== 'pageview' && type !== 'custom') continue;
    if (!visitors.has(sent.address)) {
      const ids = { session_id: `<day>${randomUUID().slice(8)}`, visit_id: `<day>${randomUUID().slice(8)}` };
      visitors.set(sent.address, {
        ...DEVICES[visitors.size % DEVICES.length],
        ...PLACES[visitors.size % PLACES.length],
        ...ids,
      });
    }
    const row = {
      ...visitors.get(sent.address),
      ...addressOf(new URL(url), rows.length),
      event_id: '<event>',
      referrer_domain: referrer && new URL(referrer).hostname,
      referrer_path: referrer && new URL(referrer).pathname,
      event_type: type === 'custom' ? 2 : 1,
      event_name: name,
      created_at: `<date> ${sent.at.toISOString().slice(11, 19)}`,
    };
    if (rows.push(umamiLine(row)) === ROWS_A_DAY) break;
  }
  return rows;
}

/** The text of `count` rows, a day at a time. Each day has visitors of its own. */
export function* umamiExport(count: number) {
  yield umamiCsv([]);
  const rows = oneDay();
  for (let written = 0, start = FIRST_DAY; written < count; written += rows.length, start += DAY) {
    const [date, day] = [new Date(start).toISOString().slice(0, 10), randomUUID().slice(0, 8)];
    const draws = { ...DRAWS, date: () => date, day: () => day };
    const text = rows.slice(0, count - written).join('');
    yield text.replace(/<(\w+)>/g, (_, name) => draws[name]());
  }
}
