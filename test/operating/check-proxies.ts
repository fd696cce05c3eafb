// Runs the proxy recipes of docs/deployment.md on loopback. It needs Linux, a build, and caddy, nginx and openssl.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { ok } from '../support/api.js';
import { BROWSER, view } from '../support/events.js';
import { ADMIN, freePort, TestServer } from '../support/server.js';

const folder = mkdtempSync(join(tmpdir(), 'tallyback-proxies-'));
const port = await freePort();
const publicUrl = `https://stats.example.com:${port}`;
const server = await new TestServer({ env: { PUBLIC_URL: publicUrl } }).start();

const recipes = (language: string) =>
  [...readFileSync('docs/deployment.md', 'utf8').matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'))].map(
    ([, recipe]) =>
      recipe
        .replace('127.0.0.1:3000', new URL(server.url).host)
        .replace('listen 443', `listen 127.0.0.1:${port}`)
        .replaceAll('/etc/letsencrypt/live/stats.example.com', folder),
  );

const [caddyProxy, caddySite] = recipes('caddyfile');
const [nginxProxy, nginxSite] = recipes('nginx');
const caddyOptions = `admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1`;
writeFileSync(
  `${folder}/Caddyfile`,
  `{\n${caddyOptions}\nhttps_port ${port}\n}\n${caddyProxy}\nexample.com {\n${caddySite}\nrespond "The site"\n}\n`,
);
const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${folder};`);
writeFileSync(
  `${folder}/nginx.conf`,
  `daemon off; master_process off; user daemon; pid ${folder}/pid; events {}
   http { access_log off; ${temporary.join(' ')} ${nginxProxy} server {
     listen 127.0.0.1:${port} ssl; server_name example.com;
     ssl_certificate ${folder}/fullchain.pem; ssl_certificate_key ${folder}/privkey.pem;
     location / { return 200 "The site"; } ${nginxSite} } }`,
);
const certificate = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=example.com -keyout privkey.pem -out fullchain.pem';
execFileSync('openssl', certificate.split(' '), { cwd: folder, stdio: 'ignore' });

async function send(host: string, path: string, { from = '127.0.0.1', body = undefined, headers = {} } = {}) {
  const outgoing = request({
    ...{ host: '127.0.0.1', port, servername: host, localAddress: from, rejectUnauthorized: false, agent: false },
    ...{ path, method: body ? 'POST' : 'GET' },
    headers: { Host: `${host}:${port}`, 'User-Agent': BROWSER, 'Content-Type': 'application/json', ...headers },
  });
  const [response] = await once(outgoing.end(JSON.stringify(body)), 'response');
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

async function checkCounting(host: string, prefix: string, siteHeaders = {}) {
  while (!(await send(host, '/').catch(() => false))) await setTimeout(200);
  assert.match((await send(host, `${prefix}/script.js`)).text, /api\/events/);
  const project = await server.createProject();
  const body = { projectId: project.id, events: [view()] };
  for (const [index, from] of ['127.0.0.2', '127.0.0.3', '127.0.0.4', '127.0.0.2', '127.0.0.2'].entries()) {
    const headers = { ...siteHeaders, 'X-Forwarded-For': `203.0.113.${index}` };
    assert.equal((await send(host, `${prefix}/api/events`, { from, body, headers })).status, 202);
  }
  const api = server.admin.in(project);
  const { rows } = await ok(api.post('/query', { period: '7d', metrics: ['visitors', 'pageviews'] }));
  assert.deepEqual(rows, [{ visitors: 3, pageviews: 5 }]);
  assert.deepEqual((await ok(api.get('/install-status'))).warnings, []);
}

try {
  for (const [name, ...args] of [
    ['caddy', 'run', '--config', `${folder}/Caddyfile`],
    ['nginx', '-e', 'stderr', '-c', `${folder}/nginx.conf`],
  ]) {
    const env = { PATH: process.env.PATH, HOME: folder };
    const proxy = spawn(name, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
    const ended = once(proxy, 'exit');
    const checks = async () => {
      await checkCounting('stats.example.com', '');
      await checkCounting('example.com', '/stats', { Authorization: 'Bearer for-the-site-alone' });
      assert.equal((await send('example.com', '/stats/api/health')).text, 'The site');
      const login = await send('stats.example.com', '/api/auth/login', { body: ADMIN, headers: { Origin: publicUrl } });
      assert.match(login.headers['set-cookie'][0], /; Secure/);
    };
    await Promise.race([checks(), ended.then(() => assert.fail(`${name} ended`))]).finally(() => proxy.kill());
    await ended;
    console.log(`Both recipes for ${name} count visitors right.`);
  }
} finally {
  await server.stop();
  rmSync(folder, { recursive: true });
}
process.exit();
