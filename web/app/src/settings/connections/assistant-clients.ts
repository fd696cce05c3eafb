interface AssistantClient {
  name: string;
  /** Where the line goes. */
  instruction: string;
  line: (mcpUrl: string) => string;
}

const json = (value: object): string => JSON.stringify(value, null, 2);

export const ASSISTANT_CLIENTS: AssistantClient[] = [
  {
    name: 'Claude Code',
    instruction: 'Run this in a terminal, then type /mcp in Claude Code to sign in.',
    line: (url) => `claude mcp add --transport http tallyback ${url}`,
  },
  {
    name: 'Codex',
    instruction: 'Run this in a terminal. It opens the sign-in.',
    line: (url) => `codex mcp add tallyback --url ${url}`,
  },
  {
    name: 'Cursor',
    instruction: 'Put this in .cursor/mcp.json.',
    line: (url) => json({ mcpServers: { tallyback: { url } } }),
  },
  {
    name: 'VS Code',
    instruction: 'Put this in .vscode/mcp.json.',
    line: (url) => json({ servers: { tallyback: { type: 'http', url } } }),
  },
  {
    name: 'Other',
    instruction:
      'Add this address as a remote MCP server (streamable HTTP). Hosted assistants, such as Claude and ChatGPT on the web, must be able to reach it from the internet.',
    line: (url) => url,
  },
];
