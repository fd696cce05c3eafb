// Runs the MCP conformance suite and the Inspector's strict check against a server of its own, in both revisions.
// Neither tool is a dependency, and the suite needs Node 22. docs/connecting-assistants.md says how to run this.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { TestServer } from '../support/server.js';

const REVISIONS = { '2025-11-25': 'legacy', '2026-07-28': 'modern' };

/** The suite cannot send a token, so it talks to this proxy, which changes nothing else. */
async function addToken(target: string, token: string) {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
    const forwarded = request(`${target}/mcp`, { method: incoming.method, headers }, (answer) => {
      outgoing.writeHead(answer.statusCode!, answer.headers).flushHeaders();
      answer.on('error', () => outgoing.destroy()).pipe(outgoing);
    });
    outgoing.on('close', () => forwarded.destroy());
    incoming.pipe(forwarded).on('error', () => outgoing.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/mcp`;
}

const verdicts: string[] = [];

async function check(name: string, command: string, args: string[], stdout: 'inherit' | 'ignore' = 'inherit') {
  const [status] = await once(spawn(command, args, { stdio: ['ignore', stdout, 'inherit'] }), 'exit');
  verdicts.push(`${status === 0 ? 'passed' : 'FAILED'}  ${name}`);
  if (status !== 0) process.exitCode = 1;
}

const server = await new TestServer().start();
try {
  const { token } = await server.connect([await server.createProject()]);
  const url = await addToken(server.url, token);
  for (const [revision, era] of Object.entries(REVISIONS)) {
    const excused = ['--expected-failures', `test/conformance/excused-${revision}.yml`];
    await check(`conformance ${revision}`, 'conformance', [
      'server',
      '--url',
      url,
      '--requirements',
      revision,
      ...excused,
    ]);
    const strict = ['--cli', url, '--method', 'tools/list', '--strict', '--protocol-era', era];
    await check(`Inspector ${revision}`, 'mcp-inspector', strict, 'ignore');
  }
  const metadata = ['--scenario', 'authorization-server-metadata-endpoint'];
  await check('authorization server metadata', 'conformance', ['authorization', '--url', server.url, ...metadata]);
} finally {
  await server.stop();
}
console.log(`\n${verdicts.join('\n')}`);
