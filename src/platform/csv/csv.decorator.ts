import {
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
  type Type,
  UseInterceptors,
} from '@nestjs/common';
import { ApiExtraModels, ApiResponse, DECORATORS, getSchemaPath } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { map, type Observable } from 'rxjs';
import { Problem } from '../http/problem.js';
import type { Table } from './table.js';
import { toCsv } from './to-csv.js';

/** How a report reads as a file. */
export interface CsvExport<Report, Input = unknown> {
  /** The file's name, before its days. */
  name: string;
  /** The `limit` of a caller who names none: a file should hold all that it can. */
  limit?: number;
  /** `input` is the body or the query string as it was sent. It has passed validation. */
  table: (report: Report, input: Input) => Table;
}

type Responses = { 200: { type: Type } };

const DESCRIPTION =
  'With `Accept: text/csv` or `?format=csv`, the answer is a CSV file in UTF-8. ' +
  'If its rows are cut or not exact, a last column, `notes`, says so.';

class CsvInterceptor<Report extends object, Input> implements NestInterceptor<Report, Report | string> {
  constructor(private readonly file: CsvExport<Report, Input>) {}

  /** Interceptors run before validation, so no report's DTO, and so no MCP tool, has to know of `format`. */
  intercept(context: ExecutionContext, next: CallHandler<Report>): Observable<Report | string> {
    const request = context.switchToHttp().getRequest<Request>();
    const response = context.switchToHttp().getResponse<Response>().vary('Accept');
    const { format = request.accepts('json', 'csv') || 'json', ...query } = request.query;
    if (format !== 'json' && format !== 'csv')
      throw Problem.invalid({ field: 'format', message: 'must be csv or json' });
    // Express parses `query` anew on every read, and has no setter for it.
    Object.defineProperty(request, 'query', { value: query });
    if (format === 'json') return next.handle();

    const input = (request.method === 'POST' ? (request.body ?? {}) : query) as Input & { limit?: unknown };
    if (this.file.limit && input.limit === undefined) input.limit = this.file.limit;
    return next.handle().pipe(
      map((report) => {
        const csv = toCsv(this.file.table(report, input));
        const { from, to } = report as { from?: string; to?: string };
        response.attachment(`${[this.file.name, from, to].filter(Boolean).join('_')}.csv`);
        return csv;
      }),
    );
  }
}

/** Lets a report's route answer as CSV too. Put it above `@Endpoint`. Errors stay problem details. */
export function Csv<Report extends object, Input>(file: CsvExport<Report, Input>): MethodDecorator {
  return (target, key, descriptor) => {
    const declared = Reflect.getMetadata(DECORATORS.API_RESPONSE, descriptor.value as object) as Responses;
    const { type } = declared[200];
    const content = {
      'application/json': { schema: { $ref: getSchemaPath(type) } },
      'text/csv': { schema: { type: 'string' } },
    };
    // A second ApiResponse adds to the description of the first, but replaces its type.
    ApiResponse({ status: 200, description: DESCRIPTION, content })(target, key, descriptor);
    ApiExtraModels(type)(target, key, descriptor);
    UseInterceptors(new CsvInterceptor(file))(target, key, descriptor);
  };
}
