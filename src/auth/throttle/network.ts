import ipaddr from 'ipaddr.js';

/** What one party can be taken to hold: an IPv4 address, or a whole IPv6 /64. */
export function networkOf(address = ''): string {
  if (!ipaddr.isValid(address)) return 'unknown';
  const parsed = ipaddr.process(address);
  return parsed.toByteArray().slice(0, 8).join('.');
}
