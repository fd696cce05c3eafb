import { SETUP_RUN_HEADER } from '../platform/http/headers.js';
import { Problem } from '../platform/http/problem.js';
import type { ApiRequest } from './own-api.js';
import type { ToolRoute } from './tool-catalog.js';
import type { Schema } from './tool-schema.js';

export type Arguments = Record<string, unknown>;

/** Clients send objects as JSON text, and `null` for what they leave out. This reads both as they are meant. */
export function normalize(value: unknown, schema: Schema | undefined): unknown {
  if (!schema) return value;
  const meant = typeof value === 'string' && schema.type && schema.type !== 'string' ? parsedOrKept(value) : value;
  if (Array.isArray(meant)) return meant.map((entry) => normalize(entry, schema.items));
  if (typeof meant !== 'object' || meant === null) return meant;

  const fieldSchema = (name: string): Schema | undefined => schema.properties?.[name];
  const given = Object.entries(meant).filter(([name, field]) => field !== null || fieldSchema(name)?.nullable);
  return Object.fromEntries(given.map(([name, field]) => [name, normalize(field, fieldSchema(name))]));
}

function parsedOrKept(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text; // The API's validation then names the field.
  }
}

/** Puts each argument where the route takes it. The API validates the values, so that there is one validation. */
export function toApiRequest({ name: toolName, method, path, places }: ToolRoute, args: Arguments): ApiRequest {
  const query = new URLSearchParams();
  const body: Arguments = {};
  const headers: Record<string, string> = {};

  for (const [field, value] of Object.entries(args)) {
    const place = places.get(field);
    if (!place) {
      const message = `is not an argument of ${toolName}, which takes ${[...places.keys()].join(', ')}`;
      throw Problem.invalid({ field: field.slice(0, 80), message });
    }
    if (place === 'body') body[field] = value;
    if (place === 'header' && value !== '') headers[SETUP_RUN_HEADER.toLowerCase()] = checkedId(field, value);
    if (place === 'query') query.set(field, asQueryText(field, value));
  }
  const filledPath = path.replace(/\{(\w+)\}/g, (_, field: string) => checkedId(field, args[field]));
  const takesBody = [...places.values()].includes('body');
  return {
    method,
    path: query.size > 0 ? `${filledPath}?${query.toString()}` : filledPath,
    headers,
    body: takesBody ? body : undefined,
  };
}

function asQueryText(field: string, value: unknown): string {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return String(value);
  throw Problem.invalid({ field, message: 'must be one value, not a list or an object' });
}

function checkedId(field: string, value: unknown): string {
  if (value === undefined) throw Problem.invalid({ field, message: 'is required' });
  if (typeof value !== 'string' || !/^[\w-]{1,64}$/.test(value))
    throw Problem.invalid({ field, message: 'must be a UUID' });
  return value;
}
