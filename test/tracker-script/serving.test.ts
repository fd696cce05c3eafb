import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { useServer } from '../support/server.js';

const server = useServer();
const built = () => readFileSync('dist/public/script.js', 'utf8');
const get = (headers = {}) => server.anonymous.with(headers).get('/script.js').buffer();

test('the tracker is at most 4 KB gzipped', () => {
  expect(gzipSync(built()).length).toBeLessThanOrEqual(4096);
});

test('any site can load it, compressed if the browser accepts that', async () => {
  const compressed = await get({ 'Accept-Encoding': 'gzip, br' }).expect(200, built());
  expect(compressed.headers).toMatchObject({
    'content-type': 'text/javascript; charset=utf-8',
    'content-encoding': 'gzip',
    'cross-origin-resource-policy': 'cross-origin',
    'access-control-allow-origin': '*',
    'cache-control': expect.stringContaining('public, max-age='),
    vary: 'Accept-Encoding',
  });
  expect(compressed.headers).not.toHaveProperty('set-cookie');

  const plain = await get({ 'Accept-Encoding': 'identity' }).expect(200, built());
  expect(plain.headers).not.toHaveProperty('content-encoding');
});

test('a browser that has this version is told so', async () => {
  const { etag } = (await get()).headers;
  await get({ 'If-None-Match': etag }).expect(304);
  await get({ 'If-None-Match': 'W/"older"' }).expect(200);
});
