// Writes generated days into Umami's tables, as its /api/send would with SALT_ROTATION=day. That route would take hours.
import { randomUUID } from 'node:crypto';
import Bowser from 'bowser';
import { MONTH } from '../support/sizes.js';
import { generateDay, isShared, type Shape, startOf, type Step, type Visit } from '../traffic/day.js';
import type { Umami } from './umami.js';

const TABLES = ['session', 'website_event', 'event_data'];
const UTM = ['source', 'medium', 'campaign', 'content', 'term'].map((name) => `utm_${name}`);
const agents = new Map();

function sessionRow({ visitor: { userAgent, acceptLanguage, onPhone } }: Visit) {
  if (!agents.has(userAgent)) agents.set(userAgent, Bowser.parse(userAgent));
  const { browser, os } = agents.get(userAgent);
  const [language] = acceptLanguage.split(',');
  const [device, screen] = onPhone ? ['mobile', '390x844'] : ['laptop', '1920x1080'];
  return { browser: browser.name.slice(0, 20), os: os.name, device, screen, language, country: language.slice(-2) };
}

function eventRow({ page, event }: Step) {
  const url = new URL(event.url);
  const referrer = event.referrer && new URL(event.referrer);
  return {
    event_type: event.name ? 2 : 1,
    event_name: event.name,
    hostname: url.hostname,
    page_title: page.title,
    url_path: url.pathname,
    url_query: url.search.slice(1),
    referrer_domain: referrer?.hostname.replace(/^www\./, ''),
    referrer_path: referrer?.pathname,
    referrer_query: referrer?.search.slice(1),
    ...(url.search && Object.fromEntries(UTM.map((name) => [name, url.searchParams.get(name)]))),
  };
}

function rowsOf(website_id: string, visitors: Visit[][]) {
  const rows = { session: [], website_event: [], event_data: [] };
  for (const visits of visitors) {
    const session_id = randomUUID();
    const firstSeen = new Date(visits[0].steps[0].at);
    rows.session.push({ website_id, session_id, created_at: firstSeen, ...sessionRow(visits[0]) });
    for (const { steps } of visits) {
      const visit_id = randomUUID();
      for (const step of steps.filter(isShared)) {
        const [event_id, created_at] = [randomUUID(), new Date(step.at)];
        rows.website_event.push({ website_id, session_id, visit_id, event_id, created_at, ...eventRow(step) });
        for (const [data_key, string_value] of Object.entries(step.event.props ?? {})) {
          const ids = { website_id, website_event_id: event_id, event_data_id: randomUUID() };
          rows.event_data.push({ ...ids, created_at, data_key, string_value, data_type: 1 });
        }
      }
    }
  }
  return TABLES.map((table) => JSON.stringify(rows[table].sort((one, other) => one.created_at - other.created_at)));
}

const insertSql = (table: string, index: number) =>
  `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $${index + 1})`;
const INSERT_DAY = `WITH ${TABLES.map((table, index) => `to_${table} AS (${insertSql(table, index)})`).join(', ')} SELECT`;

/** The id of a website with a month of this traffic. Days that an earlier run loaded are kept: each is there whole. */
export async function websiteWithMonth(umami: Umami, shape: Shape): Promise<string> {
  const id = await umami.website(`Benchmark, ${shape.eventsPerDay} events a day`);
  const loadedDays = (await umami.countEvents(id)) / shape.eventsPerDay;
  for (let day = Math.ceil(loadedDays); day < MONTH; day++) {
    console.error(`Loading ${new Date(startOf(day)).toDateString()} into Umami`);
    await umami.sql(INSERT_DAY, rowsOf(id, generateDay(shape, day)));
  }
  if (loadedDays === MONTH) return id;

  await umami.sql(`VACUUM ANALYZE ${TABLES.join(', ')}`);
  const stored = await umami.countEvents(id);
  if (stored !== MONTH * shape.eventsPerDay) throw new Error(`Umami's website ${id} has ${stored} events. Delete it.`);
  return id;
}

/** Over all its websites, with indexes. */
export async function bytesPerEvent(umami: Umami): Promise<number> {
  const sql = `SELECT sum(pg_total_relation_size(name))::float8 / (SELECT count(*) FROM website_event) AS bytes
               FROM unnest($1::regclass[]) name`;
  return (await umami.sql(sql, [TABLES]))[0].bytes;
}
