import fc from 'fast-check';
import { DateTime } from 'luxon';
import Papa from 'papaparse';
import { addressOf, hasTail, withoutClickValues } from '../../src/imports/addresses.js';
import { DaySums } from '../../src/imports/day-sums.js';
import { rowsOf } from '../../src/imports/files/csv.js';
import { parseDay, splitTime } from '../../src/imports/files/dates.js';
import { plainRowPattern } from '../../src/imports/files/plain-rows.js';
import { DistinctCount } from '../../src/imports/umami/distinct-count.js';
import { scrubUrl } from '../../src/scrubbing/urls.js';

const COLUMNS = ['a', 'b', 'c'];

test('rows and their lines are the same wherever the bytes are cut', async () => {
  const cell = fc.string({ unit: fc.constantFrom('a', 'é', '😀', ',', ';', '"', '\n', ' '), maxLength: 5 });
  const rows = fc.array(fc.tuple(fc.constant('x'), cell, cell), { maxLength: 8 });
  const layout = [
    fc.constantFrom(',', ';', '\t'),
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.integer({ min: 1, max: 40 }),
  ];
  await fc.assert(
    fc.asyncProperty(rows, ...layout, async (written, delimiter, lineEnd, chunkSize) => {
      const lines = written.map((cells) => cells.map((text) => `"${text.replaceAll('"', '""')}"`).join(delimiter));
      const bytes = Buffer.from(['Title', 'header', ...lines].join('\n').replaceAll('\n', lineEnd));
      async function* chunks() {
        for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
      }
      const file = { name: 'a.csv', size: bytes.length, isGzip: false, open: chunks };
      const read = [];
      for await (const some of rowsOf(file, { columns: COLUMNS, delimiter, line: 2 }, COLUMNS)) read.push(...some);

      const lineOf = (index: number) => ['', '', ...lines.slice(0, index), ''].join('\n').split('\n').length;
      expect(read).toEqual(written.map((cells, index) => ({ cells, line: lineOf(index) })));
    }),
  );
});

test('whatever passes for a plain row reads as the CSV parser reads it', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'a', 'a', ' ', ',', '|', '\t', '"', '""', '\n'), maxLength: 3 });
  const cells = fc.array(
    fc.oneof(
      text,
      text.map((inner) => `"${inner}"`),
    ),
    { minLength: 2, maxLength: 4 },
  );
  let matched = 0;
  fc.assert(
    fc.property(cells, fc.constantFrom(',', '|', '\t'), fc.subarray(COLUMNS), (written, delimiter, wanted) => {
      const line = `${written.join(delimiter)}\n`;
      const match = plainRowPattern(
        delimiter,
        COLUMNS.map((one) => wanted.includes(one)),
      ).exec(line);
      if (!match) return;
      matched++;
      const { data, errors } = Papa.parse(match[0], { delimiter, newline: '\n' });
      expect([errors, data.length, data[0].join('').trim() === '']).toEqual([[], 2, false]);
      expect(match.slice(1)).toEqual(data[0].filter((_, index) => wanted.includes(COLUMNS[index])));
      expect([data[0].length >= 3, data[0].slice(3).join('')]).toEqual([true, '']);
    }),
    { numRuns: 20_000 },
  );
  expect(matched).toBeGreaterThan(500);
});

test('the stored path does not depend on the query cell, nor the rest on a plain path or on click values', () => {
  const site = { scrubOptions: { queryKeys: ['ref'], numberedPaths: [] }, settings: { domains: ['example.com'] } };
  const scrub = (path, query) => scrubUrl(addressOf(site, '', path, query), site.scrubOptions);
  const textOf = (...parts: string[]) => fc.string({ unit: fc.constantFrom(...parts), minLength: 1, maxLength: 6 });
  const paths = textOf('/', 'orders', '1234567', 'caf%C3%A9', '..', 'jo@example.com', '#/', '?q=');
  const queries = textOf('&', '&gclid=', '&FBCLID=', 'q=', '&ref=', '&utm_source=', 'News', '%26', '=', '#/', '?');
  fc.assert(
    fc.property(paths, queries, (path, query) => {
      const asked = scrub(hasTail(path) ? path : '/', withoutClickValues(query));
      expect({ ...asked, path: scrub(path, '').path }).toEqual(scrub(path, query));
    }),
    { numRuns: 1000 },
  );
  expect(scrub('/app?page=2#/orders/7', 'q=a#b')).toMatchObject({ path: '/app#/orders/:id', query: 'page=2&q=a%23b' });
});

test('in whatever order days come, each ends up summed once, from all of its rows', async () => {
  const batches = fc.array(fc.uniqueArray(fc.constantFrom(...'abcdefgh'), { minLength: 1, maxLength: 2 }), {
    maxLength: 20,
  });
  let discarded = 0;
  await fc.assert(
    fc.asyncProperty(batches, fc.scheduler(), async (all, scheduler) => {
      const [staged, summed] = [{}, {}];
      const sumUp = async (day) => {
        const rows = staged[day];
        await scheduler.schedule(Promise.resolve());
        summed[day] = (summed[day] ?? 0) + rows;
      };
      const discard = async (days) => days.forEach((day) => (discarded += Number(delete summed[day])));
      const sums = new DaySums({ sumUp, discard }, new AbortController().signal);
      const run = async () => {
        for (const batch of all) {
          for (const day of batch) staged[day] = (staged[day] ?? 0) + 1;
          await scheduler.schedule(Promise.resolve());
          sums.noteStaged(new Set(batch), true);
        }
        await sums.finish();
      };
      await scheduler.waitFor(run());
      expect(summed).toEqual(staged);
    }),
  );
  expect(discarded).toBeGreaterThan(0);
});

test('every spelling of an instant reads as that instant', () => {
  const spellings = [
    ['yyyy-MM-dd HH:mm:ss', 'utc'],
    ["yyyy-MM-dd'T'HH:mm:ss.SSSZZ", 'Asia/Kolkata'],
    ['yyyy-MM-dd HH:mm:ssZZZ', 'America/St_Johns'],
    ["yyyy/MM/dd H:mm:ss 'UTC'", 'utc'],
    ['dd.MM.yyyy HH:mm:ss', 'utc'],
    ['d/M/yy h:mm:ss a', 'utc'],
    ['MMMM d, yyyy, h:mm:ss a', 'utc'],
    ['d-MMM-yy HH:mm:ss', 'utc'],
  ];
  fc.assert(
    fc.property(fc.integer({ min: 1e9, max: 2e9 }), fc.constantFrom(...spellings), (seconds, [format, zone]) => {
      const { date, millis } = splitTime(DateTime.fromSeconds(seconds, { zone, locale: 'en-US' }).toFormat(format));
      expect(Date.parse(parseDay(date, 'dmy')) + millis).toBe(seconds * 1000);
    }),
  );
});

test('visitors are counted as a set would count them', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3000), { maxLength: 5000, size: 'max' }), (values) => {
      const distinct = new DistinctCount();
      for (const value of values) distinct.add(value);
      expect(distinct.count()).toBe(new Set(values).size);
    }),
    { numRuns: 20 },
  );
});
