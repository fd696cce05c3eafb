import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OldTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { READ_ENDPOINTS, WRITE_ENDPOINTS } from '../../src/auth/scopes/connection-endpoints.js';
import { ok } from '../support/api.js';
import { connectAgent } from '../support/mcp.js';
import { useServer } from '../support/server.js';

const server = useServer();
let project, token, agent, tools, routes;

beforeAll(async () => {
  project = await server.createProject();
  ({ token } = await server.connect([project]));
  agent = await connectAgent(server.url, token);
  ({ tools } = await agent.client.listTools());
  const { paths } = await ok(server.anonymous.get('/api/openapi.json'));
  routes = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => ({
      endpoint: `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ':$1')}`,
      tool: operation['x-mcp-tool']?.name,
    })),
  );
});
afterAll(() => agent.client.close());

const names = (list) => list.map(({ name }) => name).sort();
const readTools = () => tools.filter(({ annotations }) => annotations.readOnlyHint);
const writeTools = () => tools.filter(({ annotations }) => !annotations.readOnlyHint);
const endpointsOf = (list) => list.map(({ name }) => routes.find(({ tool }) => tool === name).endpoint).sort();

test('a connection can reach exactly the endpoints behind its tools', () => {
  expect(endpointsOf(readTools())).toEqual([...READ_ENDPOINTS].sort());
  expect(endpointsOf(writeTools())).toEqual([...WRITE_ENDPOINTS].sort());
});

test('a read connection sees only the read tools, and cannot call another', async () => {
  const reader = await connectAgent(server.url, (await server.connect([project], 'read')).token);
  expect(names((await reader.client.listTools()).tools)).toEqual(names(readTools()));
  for (const { name, inputSchema } of writeTools()) {
    const ids = inputSchema.required.filter((field) => field.endsWith('Id')).map((field) => [field, project.id]);
    const { isError, content } = await reader.attempt(name, Object.fromEntries(ids));
    expect([name, isError, content[0].text]).toEqual([name, true, expect.stringMatching(/^forbidden.*write access/)]);
  }
  await reader.client.close();
});

test('both revisions, and the 1.x client, get the same tools and instructions', async () => {
  const legacy = await connectAgent(server.url, token, 'legacy');
  const old = new OldClient({ name: 'old', version: '1.0.0' });
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await old.connect(new OldTransport(new URL('/mcp', server.url), { requestInit }));

  for (const client of [agent.client, legacy.client, old]) {
    expect(names((await client.listTools()).tools)).toEqual(names(tools));
    expect(client.getInstructions()).toMatch(/undone[^]*start_setup_run[^]*show the person the preview/);
    expect(client.getInstructions().length).toBeLessThan(2048);
  }
  await Promise.all([legacy.client.close(), old.close()]);
});

test('annotations are complete and honest', () => {
  for (const { name, title, annotations } of tools) {
    const reads = /^(list|get|query|preview|export)_/.test(name);
    expect({ name, hasTitle: title.length > 0, ...annotations }).toMatchObject({
      name,
      hasTitle: true,
      readOnlyHint: reads,
      destructiveHint: !reads && !/^(create|start)_/.test(name),
      idempotentHint: !/^(create|start)_/.test(name),
      openWorldHint: false,
    });
  }
});

test('every tool names its project, and every write tool takes a run', () => {
  expect(names(tools.filter(({ inputSchema }) => !inputSchema.required?.includes('projectId')))).toEqual([
    'list_projects',
  ]);
  expect(names(writeTools().filter(({ inputSchema }) => !inputSchema.properties.setupRunId))).toEqual([]);
});

test('schemas and descriptions stay within what clients keep', () => {
  for (const { name, description, inputSchema } of tools) {
    const schema = JSON.stringify(inputSchema);
    expect([name, schema.length < 5000, description.length < 2048]).toEqual([name, true, true]);
    expect(schema).not.toMatch(/"\$ref"|"allOf"|"nullable"/);
    expect(['type', 'properties', 'required']).toEqual(expect.arrayContaining(Object.keys(inputSchema)));
  }
});

test('the whole list costs at most 9,600 tokens', () => {
  const shown = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  expect(encode(JSON.stringify(shown)).length).toBeLessThanOrEqual(9600);
});

test('the prompts name only tools that exist', async () => {
  const { prompts } = await agent.client.listPrompts();
  expect(names(prompts)).toEqual(['review_week', 'track_flow', 'triage_click_problems']);
  const texts = [agent.client.getInstructions()];
  for (const { name } of prompts) {
    const { messages } = await agent.client.getPrompt({ name, arguments: { flow: 'checkout', project: 'Shop' } });
    expect(messages[0].content.text).toContain('"Shop"');
    texts.push(messages[0].content.text);
  }
  expect(names(tools)).toEqual(expect.arrayContaining(texts.join(' ').match(/\b[a-z]+(_[a-z]+)+\b/g)));
});
