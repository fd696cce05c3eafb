import { Module } from '@nestjs/common';
import { McpController } from './mcp.controller.js';
import { McpServer } from './mcp.server.js';
import { OwnApi } from './own-api.js';
import { ToolRunner } from './tool-runner.js';

@Module({ controllers: [McpController], providers: [McpServer, OwnApi, ToolRunner] })
export class McpModule {}
