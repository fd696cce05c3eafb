import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';

const agent = new Agent({ keepAlive: true, timeout: 2000 });

/** The answer to a request that must succeed, from the plainest client: a heavier one would hide the server's share. */
export function send(method: string, url: string, headers: object, body?: object) {
  const all = { ...headers, 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  return new Promise((resolve, reject) => {
    request(url, { method, agent, headers: all }, resolve).on('error', reject).end(JSON.stringify(body));
  }).then(async (response) => {
    const content = await text(response);
    if (response.statusCode >= 400) throw new Error(`${method} ${url} answered ${response.statusCode}: ${content}`);
    return response.headers['content-type']?.includes('json') ? JSON.parse(content) : content;
  });
}

/** The structured result of an MCP tool that must succeed. */
export async function callTool(origin: string, headers: object, name: string, args: object) {
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } };
  const { error, result } = await send('POST', `${origin}/mcp`, headers, call);
  if (error || result.isError) throw new Error(`${name} was refused: ${JSON.stringify(error ?? result)}`);
  return result.structuredContent;
}
