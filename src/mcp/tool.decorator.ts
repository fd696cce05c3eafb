import { ApiExtension } from '@nestjs/swagger';

export const TOOL_EXTENSION = 'x-mcp-tool';

export interface ToolOptions {
  /** `adds` only ever creates something; `changes` may overwrite or delete. */
  effect: 'reads' | 'adds' | 'changes';
  /** The result holds text that the site's visitors chose, which is shortened and marked as data. */
  visitorText?: boolean;
  /** The result is a document of lists that must not be cut. A long one comes in parts, with a cursor. */
  inParts?: boolean;
  /** Fields, at any depth, that the tool's schema shows as plain objects because another tool spells them out. */
  opaque?: string[];
}

/** Offers a route as an MCP tool. Its title, description and arguments come from the route's OpenAPI operation. */
export function Tool(name: string, options: ToolOptions): MethodDecorator {
  return ApiExtension(TOOL_EXTENSION, { name, ...options });
}
