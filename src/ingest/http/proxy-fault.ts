import type { IncomingMessage } from 'node:http';
import proxyAddr from 'proxy-addr';
import type { ClientAddress } from './client-address.js';

const NAMED_RANGES = ['loopback', 'uniquelocal', 'linklocal'] as const;
const isWithin = NAMED_RANGES.map((range) => proxyAddr.compile(range));

/**
 * Why a request's address is a proxy's and not a visitor's: the kind of range that an untrusted proxy is in, or that a
 * trusted one did not say whom it forwards for. The address itself is not kept, as it could be a visitor's after all.
 */
export type ProxyFault = (typeof NAMED_RANGES)[number] | 'public' | 'no_header';

export function findProxyFault(
  { headers, httpVersion }: IncomingMessage,
  { address, forwards }: ClientAddress,
  isTrusted: (address: string) => boolean,
): ProxyFault | null {
  if (forwards) return NAMED_RANGES.find((_, index) => isWithin[index]?.(address, 0)) ?? 'public';
  if (headers['x-forwarded-for']) return null;
  // No browser speaks HTTP/1.0, and nginx does unless told otherwise.
  const isProxied = headers['x-forwarded-proto'] ?? headers['x-real-ip'] ?? headers.forwarded ?? httpVersion === '1.0';
  return isProxied && isTrusted(address) ? 'no_header' : null;
}
