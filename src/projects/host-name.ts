import { domainToASCII } from 'node:url';
import { tidyText } from '../platform/http/fields.js';

/** People paste addresses, so `https://Shop.example:8443/` means `shop.example`. What is no host stays as it is. */
export function toHostName(text: string): string {
  const host = tidyText(text)
    .replace(/^https?:\/\//i, '')
    .replace(/\.?(:\d+)?\/?$/, '');
  return (!/[/?#]/.test(host) && domainToASCII(host)) || text;
}
