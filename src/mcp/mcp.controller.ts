import { Controller, Delete, Get, Post, Req, Res } from '@nestjs/common';
import { ApiBody, ApiExcludeEndpoint, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import { McpServer } from './mcp.server.js';

const McpEndpoint = Endpoint({
  access: 'connection',
  summary: 'Talk MCP',
  description: 'The Model Context Protocol over streamable HTTP, for agents. It keeps no session.',
  status: 200,
});

@ApiTags('Server')
@Controller('mcp')
export class McpController {
  constructor(private readonly server: McpServer) {}

  @Post()
  @McpEndpoint
  @ApiBody({ schema: { type: 'object', example: { jsonrpc: '2.0', id: 1, method: 'tools/list' } } })
  post(@Req() request: Request, @Res() response: Response): Promise<void> | void {
    return this.server.post(request, response);
  }

  @Get()
  @McpEndpoint
  @ApiExcludeEndpoint()
  async get(@Req() request: Request, @Res() response: Response): Promise<void> {
    return (await this.server.handlers()).handleGet(request, response);
  }

  @Delete()
  @McpEndpoint
  @ApiExcludeEndpoint()
  async delete(@Req() request: Request, @Res() response: Response): Promise<void> {
    return (await this.server.handlers()).handleDelete(request, response);
  }
}
