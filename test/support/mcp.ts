import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

/** The official client, as an agent with a key. `modern` is revision 2026-07-28 and `legacy` 2025-11-25. */
export async function connectAgent(url: string, token: string, era: 'modern' | 'legacy' = 'modern') {
  const mode = era === 'modern' ? { pin: '2026-07-28' } : 'legacy';
  const client = new Client({ name: 'test-agent', version: '1.0.0' }, { versionNegotiation: { mode } });
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));

  const called = new Set<string>();
  const attempt = (name: string, args: object = {}) => {
    called.add(name);
    return client.callTool({ name, arguments: { ...args } });
  };
  return {
    client,
    called,
    attempt,
    /** The structured result of a call that must succeed. */
    async call(name: string, args: object = {}) {
      const result = await attempt(name, args);
      if (result.isError) throw new Error(`${name} was refused: ${result.content[0].text}`);
      return result.structuredContent;
    },
  };
}
