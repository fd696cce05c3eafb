import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Problem } from './problem.js';

const MAX_VALUES = 100_000;
const BYTES_PER_VALUE = 64;
const ROOM = 64 * 1024 * 1024;
/** Ordinary requests are lighter than this, and never find the room full. */
const LIGHT = 32 * 1024;

/**
 * Bounds the memory of the JSON bodies under way. It must come before other guards: parsed, 2 MB of brackets take 60 MB,
 * and anyone's request is kept while the database is asked who sent it.
 */
@Injectable()
export class BodyRoomGuard implements CanActivate {
  private free = ROOM;

  canActivate(context: ExecutionContext): boolean {
    const request = context.switchToHttp().getRequest<Request>();
    const response = context.switchToHttp().getResponse<Response>();
    const body: unknown = request.body;
    // A refused body must not live on with its request.
    request.body = undefined;
    const weight = weigh(body);
    if (weight > LIGHT && !response.closed) {
      if (weight > this.free) throw Problem.retryLater('unavailable', 'Too many large requests are under way.', 5);
      this.free -= weight;
      response.once('close', () => (this.free += weight));
    }
    request.body = body;
    return true;
  }
}

/** About the bytes that a parsed value takes. */
function weigh(body: unknown): number {
  const values = [body];
  let characters = 0;
  // The loop also visits what it appends, so no depth overflows the stack.
  for (const value of values) {
    if (typeof value === 'string') characters += value.length;
    if (typeof value !== 'object' || value === null) continue;
    const names = Array.isArray(value) ? [] : Object.keys(value);
    if (values.length + (Array.isArray(value) ? value : names).length > MAX_VALUES) {
      throw new Problem('too_large', `Send at most ${MAX_VALUES} values in one request.`);
    }
    for (const name of names) characters += name.length;
    for (const child of Object.values(value)) values.push(child);
  }
  return values.length * BYTES_PER_VALUE + characters * 2;
}
