import fc from 'fast-check';
import { createHash } from 'node:crypto';
import { MAX_PATH_LENGTH, scrubPath, spellPath } from '../../src/scrubbing/paths.js';
import { DEFAULTS, email, nastyText, token } from './arbitraries.js';

const scrub = (path: string) => scrubPath(path, DEFAULTS);

describe('the spelling of a path', () => {
  test.each([
    ['/', '/'],
    ['/about/', '/about'],
    ['/about//', '/about'],
    ['/blog/%E8%AE%BA%e6%96%87', '/blog/论文'],
    ['/cafe%CC%81', '/café'],
    ['/my%20file.pdf', '/my file.pdf'],
    ['/100%25', '/100%'],
    ['/100%', '/100%'],
    ['/a%2520b', '/a%2520b'],
    ['/a%2fb%3f%23', '/a%2Fb%3F%23'],
    ['/a%00b', '/a%00b'],
    ['/a\0b', '/a%00b'],
    ['/%E8%AE/%zz/\ud800', '/\ufffd/%zz/\ufffd'],
    ['/docs#install', '/docs'],
    ['/docs?x=1', '/docs'],
    ['/#/about/', '/#/about'],
    ['/#!/about?x=1', '/#/about'],
    ['/app/#/about', '/app#/about'],
    ['/#/', '/'],
  ])('%j is %j', (path, spelled) => expect(spellPath(path)).toBe(spelled));

  test('is the same however the path was escaped', () => {
    const segment = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !/[/?#%]/.test(text));
    fc.assert(
      fc.property(segment, (name) => {
        expect(spellPath(`/${encodeURIComponent(name.normalize('NFD'))}/`)).toBe(spellPath(`/${name}`));
      }),
    );
  });
});

describe('scrubbing a path', () => {
  test.each([
    ['/unsubscribe/a@b.example', '/unsubscribe/:email'],
    ['/unsubscribe/a%2540b.example', '/unsubscribe/:email'],
    ['/users/48213/settings', '/users/:id/settings'],
    ['/users/7/posts/8', '/users/:id/posts/:id'],
    ['/users/%34%38', '/users/:id'],
    ['/users/2026', '/users/:id'],
    ['/users/2026/marks/5', '/users/:id/marks/:id'],
    ['/news/2026/oct/05/7', '/news/2026/oct/05/:id'],
    ['/news/05/10/2026/7', '/news/05/10/2026/:id'],
    ['/users/2026/13', '/users/:id/:id'],
    ['/users/7#/orders/8', '/users/:id#/orders/:id'],
    ['/invite/Zr81kQp03xYv', '/invite/:id'],
    ['/share/JmVTmOUuTmaKhhau_o4u', '/share/:id'],
    ['/reset-password/tjrFibuFuboaansVntky', '/reset-password/:id'],
    ['/files/invoice-4821337.pdf', '/files/invoice-:id.pdf'],
    ['/call/+1-555-123-4567', '/call/+:id'],
    ['/page/4111111111111111', '/page/:id'],
    ['/cart;jsessionid=abc', '/cart'],
    ['/#/access_token=abc&type=bearer', '/'],
  ])('%j becomes %j', (path, scrubbed) => expect(scrub(path)).toBe(scrubbed));

  test.each([
    '/products/blue-running-shoes',
    '/products/samsung-galaxy-s24-5g-256gb-sm-s921b',
    '/products/sony-wh-1000xm5-headphones',
    '/guides/i18n-and-l10n-for-k8s',
    '/xinwen/zhongguo-xinjiang-qingdao',
    '/verify/step-2-set-up-2fa-for-b2b',
    '/login/forgottenPasswordForm',
    '/presets/FujiVelvia50Pack2',
    '/docs/v2/install',
    '/docs/1.12.3/getElementsByClassName',
    '/docs/base64ToUint8Array',
    '/wiki/geschichtsschreibung-deutschlands-durchschnittsgeschwindigkeit',
    '/blog/2026/10/launch-notes',
    '/blog/2026/10/05',
    '/blog/2026-10-05-launch-notes',
    '/blog/page/2',
    '/@jane/react@19.1.0/logo@2x.png',
    '/users/:id/*',
    '/unsubscribe/:email',
  ])('%j is kept', (path) => expect(scrub(path)).toBe(path));

  test('keeps the numbers of the paths that a project names, and nothing else of them', () => {
    const options = { ...DEFAULTS, numberedPaths: ['/products/*', '/论文/*/reviews'] };
    const paths = ['/products/48213377', '/%E8%AE%BA%E6%96%87/7/reviews/', '/products/a@b.example', '/users/7'];
    expect(paths.map((path) => scrubPath(path, options))).toEqual([
      '/products/48213377',
      '/论文/7/reviews',
      '/products/:email',
      '/users/:id',
    ]);
  });

  test('replaces any address, token or number', () => {
    fc.assert(
      fc.property(email, token, fc.nat(), (address, secret, number) => {
        expect(scrub(`/a/${encodeURIComponent(address)}/${secret}/b/${number}`)).toBe('/a/:email/:id/b/:id');
      }),
      { numRuns: 1000 },
    );
  });

  test.each([
    ['base64url', 'a-zA-Z0-9_-'],
    ['base62', 'a-zA-Z0-9'],
    ['base36', 'a-z0-9'],
    ['base32', 'A-Z2-7'],
  ])('replaces over 99%% of %s tokens of 20 characters, and all but one in 1,000 after /invite', (_, letters) => {
    const alphabet = String.fromCharCode(...Array(128).keys()).match(new RegExp(`[${letters}]`, 'g'))!;
    const tokens = Array.from({ length: 3000 }, (_, seed) =>
      Array.from(createHash('sha1').update(`${seed}`).digest(), (byte) => alphabet[byte % alphabet.length]).join(''),
    );
    const missedAfter = (start: string) => tokens.filter((token) => !scrub(start + token).includes(':id')).length;
    expect(missedAfter('/files/')).toBeLessThan(30);
    expect(missedAfter('/invite/')).toBeLessThanOrEqual(3);
  });

  test('gives valid, bounded text that spells and scrubs to itself', () => {
    fc.assert(
      fc.property(nastyText, fc.constantFrom(1, 40), (text, repeats) => {
        const stored = scrub(`/${text.repeat(repeats)}`);
        expect(stored).toMatch(/^\/[^\p{Cc}\p{Cs}]*$/u);
        expect([...stored].length).toBeLessThanOrEqual(MAX_PATH_LENGTH);
        expect([scrub(stored), spellPath(stored)]).toEqual([stored, stored]);
      }),
      { numRuns: 2000 },
    );
  });
});
