import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { DynamicToolDefinition, McpHttpHandler, McpStrategy } from '@rekog/mcp-nest';
import type { Request, Response } from 'express';
import { finished } from 'node:stream/promises';
import type { Caller } from '../auth/caller.js';
import { LOOPBACK_HOSTS } from '../auth/oauth/protected-resource.js';
import { ApiDocument } from '../platform/http/openapi.js';
import { Problem } from '../platform/http/problem.js';
import { Settings } from '../platform/settings.js';
import { VERSION } from '../platform/version.js';
import { INSTRUCTIONS } from './instructions.js';
import { listTools, type ToolRoute } from './tool-catalog.js';
import { ToolRunner } from './tool-runner.js';
import { forAgents, type Schema } from './tool-schema.js';

interface Started {
  handlers: McpHttpHandler;
  strategy: McpStrategy;
}

/** Stateless, for both protocol revisions, so that any replica can answer any request. */
@Injectable()
export class McpServer implements OnModuleDestroy {
  private started?: Promise<Started>;
  private readonly answering = new Set<Response>();
  private isClosing = false;

  constructor(
    private readonly settings: Settings,
    private readonly document: ApiDocument,
    private readonly runner: ToolRunner,
  ) {}

  /** The libraries are large and many servers never meet an agent, so they are loaded on first use. */
  async handlers(): Promise<McpHttpHandler> {
    const started = await (this.isClosing ? undefined : (this.started ??= this.start()));
    if (!started || this.isClosing)
      throw Problem.retryLater('unavailable', 'The server is stopping. Send this again.', 5);
    return started.handlers;
  }

  private async start(): Promise<Started> {
    const { McpStrategy, StreamableHttpTransport } = await import('@rekog/mcp-nest');
    const { PROMPTS } = await import('./prompts.js');
    const allowedOrigins = [new URL(this.settings.publicUrl).hostname, ...LOOPBACK_HOSTS];
    const transport = new StreamableHttpTransport({ security: { allowedOrigins } });
    // Reading them tells the transport not to mount routes of its own.
    const handlers = transport.httpHandlers;
    const strategy = new McpStrategy({
      name: 'tallyback',
      title: 'Tallyback',
      version: VERSION,
      instructions: INSTRUCTIONS,
      capabilities: {
        tools: { listChanged: false },
        prompts: { listChanged: false },
        resources: { listChanged: false },
      },
      transports: [transport],
      resolveUser: (request) => ({ scopes: scopesOf(request as Request) }),
    });
    for (const tool of listTools(this.document.value)) strategy.registerTool(this.define(tool));
    for (const prompt of PROMPTS) strategy.registerPrompt(prompt);
    await strategy.listen((error) => {
      if (error instanceof Error) throw error;
    });
    return { handlers, strategy };
  }

  async post(request: Request, response: Response): Promise<void> {
    const handlers = await this.handlers();
    // Finding no parsed body, the transport would read the request itself, and with no limit on its size.
    request.body ??= null;
    if (isToolCall(request) && !response.closed) {
      this.answering.add(response.once('close', () => this.answering.delete(response)));
    }
    return handlers.handlePost(request, response);
  }

  /**
   * Before the HTTP server closes, which would wait for ever for a client's open stream. Calls are answered first,
   * or an agent would repeat a write that was made.
   */
  async onModuleDestroy(): Promise<void> {
    this.isClosing = true;
    await Promise.allSettled([...this.answering].map((response) => finished(response)));
    await (await this.started)?.strategy.close();
  }

  private define(tool: ToolRoute): DynamicToolDefinition {
    const { name, title, description, effect } = tool;
    return {
      name,
      title,
      description,
      parameters: advertisedOnly(forAgents(tool.input, tool.opaque)),
      annotations: {
        title,
        readOnlyHint: effect === 'reads',
        destructiveHint: effect === 'changes',
        idempotentHint: effect !== 'adds',
        openWorldHint: false,
      },
      requiredScopes: [effect === 'reads' ? 'read' : 'write'],
      handler: (args, _, request: Request) => this.runner.run(tool, args, request.user as Caller),
    };
  }
}

const isToolCall = ({ body }: Request): boolean => (body as { method?: unknown } | null)?.method === 'tools/call';

/** They decide which tools are listed. A call is left to the API, whose refusal tells the agent what to do. */
function scopesOf(request: Request): string[] {
  const { connection } = request.user as Caller;
  return connection?.access === 'write' || isToolCall(request) ? ['read', 'write'] : ['read'];
}

/** A Standard Schema that lets everything through: the API validates, after the arguments are normalized. */
function advertisedOnly(schema: Schema): DynamicToolDefinition['parameters'] {
  const describe = (): Record<string, unknown> => ({ ...schema });
  return {
    '~standard': {
      version: 1,
      vendor: 'tallyback',
      validate: (value: unknown) => ({ value }),
      jsonSchema: { input: describe, output: describe },
    },
  };
}
