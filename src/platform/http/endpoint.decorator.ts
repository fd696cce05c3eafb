import { applyDecorators, HttpCode, SetMetadata, type Type } from '@nestjs/common';
import { ApiExtension, ApiExtraModels, ApiOperation, ApiResponse, type ApiResponseOptions } from '@nestjs/swagger';
import { ProblemDto } from './problem.dto.js';
import type { ProblemCode } from './problem.js';

/**
 * Who may call a route: anyone, anyone known, connections only, an instance admin, or someone with at least that role in
 * the project named by `:projectId`. A connection must also find the route on its list of endpoints.
 */
export type Access = 'public' | 'signedIn' | 'connection' | 'admin' | 'viewer' | 'editor' | 'owner';

export const ACCESS = Symbol('access');

export interface EndpointOptions {
  access: Access;
  summary: string;
  /** On a route that is also an MCP tool, this is all that an agent reads. */
  description: string;
  /** Without it, the answer is 204. */
  returns?: Type;
  status?: number;
  /** Beyond those that follow from the route's access and input. */
  errors?: ProblemCode[];
  /** Of the successful answer. */
  headers?: ApiResponseOptions['headers'];
}

/** Declares a route once, for the guards and for OpenAPI. A route without it is refused. */
export function Endpoint(options: EndpointOptions): MethodDecorator {
  const { access, summary, description, returns, headers, errors = [], status = returns ? 200 : 204 } = options;
  return applyDecorators(
    SetMetadata(ACCESS, access),
    HttpCode(status),
    ApiOperation({ summary, description }),
    ApiResponse({ status, type: returns, headers, description: 'Done.' }),
    ApiExtraModels(ProblemDto),
    ApiExtension('x-access', access),
    ApiExtension('x-errors', errors),
  );
}
