import { isIPv4, isIPv6, SocketAddress } from 'node:net';

/** One spelling for each address. Proxies write ports, brackets, zones and IPv4 mapped into IPv6. */
export function canonicalAddress(text: string): string | undefined {
  if (isIPv4(text)) return text;
  const [, bracketed, ipv4] = /^(?:\[(.+)\]|(?:::ffff:)?([\d.]+))(?::\d+)?$/i.exec(text) ?? [];
  if (ipv4) return isIPv4(ipv4) ? ipv4 : undefined;
  const address = (bracketed ?? text).replace(/%.*/, '');
  if (!isIPv6(address)) return undefined;
  return new SocketAddress({ address, family: 'ipv6' }).address.replace(/^::ffff:(?=.*\.)/, '');
}

export interface ClientAddress {
  address: string;
  /** Whether `address` itself claimed to forward for someone else, and was not believed. */
  forwards: boolean;
}

/**
 * Follows `X-Forwarded-For` from the right for as long as each hop is trusted. Whatever stands further left was written
 * by the client, and may be anything.
 */
export function findClientAddress(
  peer: string,
  forwardedFor: string | undefined,
  isTrusted: (address: string) => boolean,
): ClientAddress {
  const entries = forwardedFor?.split(',') ?? [];
  let address = canonicalAddress(peer) ?? peer;
  for (const entry of entries.reverse()) {
    const before = canonicalAddress(entry.trim());
    if (!before) break;
    if (!isTrusted(address)) return { address, forwards: before !== address };
    address = before;
  }
  return { address, forwards: false };
}
