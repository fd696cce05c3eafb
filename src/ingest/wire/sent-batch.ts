import { Problem } from '../../platform/http/problem.js';
import type { Drop } from '../drops.js';
import { canonicalAddress } from '../http/client-address.js';
import { isAbsent, isObject, parseEvent, type SentEvent } from './sent-event.js';

export const MAX_EVENTS = 100;
export const MAX_BODY_BYTES = 256 * 1024;

const FIELDS = new Set(['projectId', 'events', 'test', 'ip', 'userAgent']);
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** A request's body. A malformed event is dropped in its place, and costs the others nothing. */
export interface SentBatch {
  projectId: string;
  test: boolean;
  ip: string | undefined;
  userAgent: string | undefined;
  events: (SentEvent | Drop)[];
}

const invalid = (field: string, message: string): Problem => Problem.invalid({ field, message });

export function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    throw invalid('request', 'must be JSON');
  }
}

export function parseBatch(body: unknown): SentBatch {
  if (!isObject(body)) throw invalid('request', 'must be an object with projectId and events');
  for (const field in body) if (!FIELDS.has(field)) throw invalid(field.slice(0, 50), 'is not a known field');

  const { projectId, events, test, ip, userAgent } = body;
  if (typeof projectId !== 'string' || !UUID.test(projectId)) throw invalid('projectId', 'must be a UUID');
  if (!Array.isArray(events)) throw invalid('events', 'must be a list');
  if (events.length > MAX_EVENTS) throw new Problem('too_large', `Send at most ${MAX_EVENTS} events in one request.`);
  if (!isAbsent(test) && typeof test !== 'boolean') throw invalid('test', 'must be true or false');
  if (!isAbsent(userAgent) && typeof userAgent !== 'string') throw invalid('userAgent', 'must be text');
  const address = typeof ip === 'string' ? canonicalAddress(ip.trim()) : undefined;
  if (!isAbsent(ip) && !address) throw invalid('ip', 'must be one IP address');

  return {
    projectId: projectId.toLowerCase(),
    test: test === true,
    ip: address,
    userAgent: userAgent ?? undefined,
    events: events.map(parseEvent),
  };
}
