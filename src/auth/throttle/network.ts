import ipaddr from 'ipaddr.js';
import { isIPv4, isIPv6 } from 'node:net';

/** What one party can be taken to hold: an IPv4 address, or a whole IPv6 /64. */
export function networkOf(address = ''): string {
  if (isIPv4(address)) return address;
  if (!isIPv6(address)) return 'unknown';
  const parsed = ipaddr.IPv6.parse(address.replace(/%.*/, ''));
  return parsed.isIPv4MappedAddress() ? parsed.toIPv4Address().toString() : parsed.parts.slice(0, 4).join(':');
}
