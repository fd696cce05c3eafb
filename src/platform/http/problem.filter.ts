import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException, Logger } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { ServerResponse } from 'node:http';
import { isDatabaseUnavailable } from '../database/is-unavailable.js';
import { Problem } from './problem.js';

const logger = new Logger('Http');

/** An outage refuses every request, and one line says as much as a thousand. */
const recentOutages = new LRUCache<string, true>({ max: 20, ttl: 10_000 });

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse(), error);
  }
}

/** Answers with any error as problem details. What we did not foresee is logged, and the caller learns nothing of it. */
export function sendProblem(response: ServerResponse, error: unknown): void {
  const problem = toProblem(error);
  if (response.headersSent) return void response.destroy();
  response.writeHead(problem.status, { ...problem.headers, 'Content-Type': 'application/problem+json; charset=utf-8' });
  response.end(JSON.stringify(problem));
}

export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;

  // Express and its body parser refuse some requests before they reach a route.
  const { status, limit, message } = error as { status?: number; limit?: number; message: string };
  const refusedWith = error instanceof HttpException ? error.getStatus() : status;
  if (refusedWith === 404) return new Problem('not_found', 'There is no such route. /api/docs lists them all.');
  if (refusedWith === 413) return new Problem('too_large', `Send at most ${limit} bytes in one request.`);
  if (refusedWith && refusedWith < 500)
    return Problem.invalid({ field: 'request', message: `is unreadable: ${message}` });

  if (isDatabaseUnavailable(error)) {
    if (!recentOutages.has(message)) {
      recentOutages.set(message, true);
      logger.warn(`The database is unavailable: ${message}`);
    }
    return Problem.retryLater('unavailable', 'The database is unreachable or out of space. Try again shortly.', 5);
  }
  logger.error(error instanceof Error ? error.stack : error);
  return new Problem('internal', "The server failed, and has logged why. Ask the server's admin.");
}
