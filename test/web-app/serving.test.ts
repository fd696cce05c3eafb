import { useServer } from '../support/server.js';

const server = useServer();

const index = async () => (await server.anonymous.get('/').expect(200)).text;
const linkedFiles = (html: string) => [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map((match) => match[1]);

test('every page gets the same document, which the browser must check again', async () => {
  for (const path of ['/sign-in?next=%2F', '/projects/1/settings/changes', '/apiary']) {
    const response = await server.anonymous.get(path).expect(200).expect('Content-Type', /html/);
    expect(response.get('Cache-Control')).toBe('no-cache');
    expect(response.text).toBe(await index());
  }
});

test.each(['/api/nothing', '/api', '/mcp/nothing', '/oauth/nothing', '/.well-known/nothing', '/assets/gone.js'])(
  '%s is not answered with the app',
  async (path) => {
    const response = await server.anonymous.get(path).expect(404);
    expect(response.text).not.toBe(await index());
  },
);

test('a write to a page is refused', () => server.anonymous.post('/projects', {}).expect(404));

test('the document has no inline script, and links only to its own assets', async () => {
  const html = await index();
  expect(html).not.toMatch(/<script(?![^>]* src=)/);
  expect(linkedFiles(html).length).toBeGreaterThan(2);
  for (const path of linkedFiles(html)) {
    expect(path).toMatch(/^\/assets\//);
    await server.anonymous.get(path).expect(200).expect('Cache-Control', 'public, max-age=31536000, immutable');
  }
});

test('assets are compressed as the browser allows', async () => {
  const path = linkedFiles(await index()).find((file) => file.endsWith('.css'))!;
  const get = (encodings: string) => server.anonymous.with({ 'Accept-Encoding': encodings }).get(path).expect(200);
  const plain = await get('identity');
  expect(plain.get('Content-Encoding')).toBeUndefined();
  for (const [accepted, chosen] of [
    ['gzip, br', 'br'],
    ['gzip', 'gzip'],
  ]) {
    const response = await get(accepted)
      .expect('Content-Encoding', chosen)
      .expect('Vary', /Accept-Encoding/);
    expect(response.text).toBe(plain.text);
  }
});
