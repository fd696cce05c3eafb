import fc from 'fast-check';
import { maskUrl } from '../../src/scrubbing/masking.js';
import { scrubHref, scrubUrl } from '../../src/scrubbing/urls.js';
import { DEFAULTS, email, nastyText, token } from './arbitraries.js';

const scrub = (path: string, options = DEFAULTS) => scrubUrl(`https://example.com${path}`, options)!;

describe('a URL', () => {
  test.each([
    ['/welcome?email=a%40b.example', '/welcome', null],
    ['/welcome?q=a%40b.example', '/welcome', null],
    ['/reset?token=Zr81kQp03xYv', '/reset', null],
    ['/callback#access_token=abc&q=1', '/callback', null],
    ['/search?q=running+shoes', '/search', 'q=running shoes'],
    ['/search?Q=shoes+for+a%40b.example', '/search', 'q=shoes for :email'],
    ['/search?q=salt+%26+pepper%00', '/search', 'q=salt %26 pepper'],
    ['/products?sort=price&colour=red&page=2', '/products', 'page=2&sort=price'],
    ['/#/search?q=shoes&token=abc', '/#/search', 'q=shoes'],
  ])('%j is %j with the query %j', (address, path, query) => expect(scrub(address)).toMatchObject({ path, query }));

  test('keeps the keys that a project allows', () => {
    expect(scrub('/?colour=red&size=9', { ...DEFAULTS, queryKeys: ['colour'] }).query).toBe('colour=red');
  });

  test('has its campaign decoded, in lower case and apart from the query', () => {
    const url = scrub('/?utm_source=News&UTM_Campaign=Spring+Sale%202026&utm_term=a%40b.example&utm_content=%3D1%2B1');
    expect(url.campaign).toEqual({
      source: 'news',
      medium: null,
      campaign: 'spring sale 2026',
      term: null,
      content: '=1+1',
    });
    expect(url.query).toBeNull();
  });

  test('tells that a click id was there, but not what it was', () => {
    expect(maskUrl('https://example.com/?gclid=abc&msclkid=def', DEFAULTS)).toBe(
      'https://example.com/?gclid=&msclkid=',
    );
    expect(scrub('/?gclid=&wbraid=abc')).toMatchObject({ clickIds: ['gclid', 'wbraid'], query: null });
  });

  test('names a site or an app, without credentials', () => {
    const address = 'https://jane:hunter2@WWW.Example.com.:8443/a';
    expect(scrubUrl(address, DEFAULTS)).toMatchObject({ scheme: 'https', host: 'www.example.com', path: '/a' });
    expect(maskUrl(address, DEFAULTS)).toBe('https://www.example.com.:8443/a');
    expect(scrubUrl('android-app://com.google.android.gm', DEFAULTS)).toMatchObject({ host: 'com.google.android.gm' });
    for (const other of ['', '/a', 'example.com', 'file:///home/jane', 'mailto:a@b.example', 'https://']) {
      expect(scrubUrl(other, DEFAULTS)).toBeNull();
    }
  });

  test('loses an address or a token wherever it stands, in the browser and on the server', () => {
    const place = fc.constantFrom('/x/', '/?q=', '/?other=', '/?utm_campaign=', '/#', '/#/x/', '/#/x?s=', '/?q=to+');
    fc.assert(
      fc.property(fc.oneof(email, token), place, (secret, prefix) => {
        const address = `https://example.com${prefix}${encodeURIComponent(secret)}`;
        const kept = decodeURIComponent(maskUrl(address, DEFAULTS)) + JSON.stringify(scrubUrl(address, DEFAULTS));
        expect(kept.toLowerCase()).not.toContain(secret.slice(-12).toLowerCase());
      }),
      { numRuns: 1000 },
    );
  });

  test('is stored alike whether or not the tracker masked it first', () => {
    const segment = fc.oneof(
      email,
      token,
      fc.nat().map(String),
      fc.constantFrom('论文', 'a b', '100%', 'a/b', 'page', '2026', '10'),
    );
    const path = fc.array(segment.map(encodeURIComponent)).map((segments) => `/${segments.join('/')}`);
    fc.assert(
      fc.property(path, fc.option(path), segment, (page, route, value) => {
        const address = `https://example.com${page}?q=${encodeURIComponent(value)}&utm_source=a+b${route ? `#${route}` : ''}`;
        expect(scrubUrl(maskUrl(address, DEFAULTS), DEFAULTS)).toEqual(scrubUrl(address, DEFAULTS));
      }),
      { numRuns: 500 },
    );
  });
});

describe("a link's target", () => {
  test.each([
    ['/pricing/?utm_source=menu&page=2#plans', '/pricing?page=2'],
    ['/#/users/7?q=a', '/?q=a#/users/:id'],
    ['https://jane:hunter2@example.org:8443/users/7?key=abc', 'https://example.org:8443/users/:id'],
    ['https://example.org', 'https://example.org/'],
    ['mailto:a@b.example?subject=Hello', 'mailto:'],
    ['tel:+15551234567', 'tel:'],
    ['sms://5551234', 'sms:'],
    ['javascript:pay(4711)', 'javascript:'],
    ['data:text/csv,jane', 'data:'],
    ['https://', null],
    [' ', null],
  ])('%j is stored as %j', (href, stored) => expect(scrubHref(href, DEFAULTS)).toBe(stored));

  test('is valid text that scrubs to itself', () => {
    fc.assert(
      fc.property(fc.constantFrom('', '/', 'https://example.org/', '/?q='), nastyText, (start, text) => {
        const stored = scrubHref(start + text, DEFAULTS);
        fc.pre(stored !== null);
        expect(stored).not.toMatch(/[\p{Cc}\p{Cs}]/u);
        expect(scrubHref(stored!, DEFAULTS)).toBe(stored);
      }),
      { numRuns: 2000 },
    );
  });
});
