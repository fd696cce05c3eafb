// The data is from the Number Resource Organization (https://www.nro.net/), under CC BY 4.0.
import { type CountryResponse, Reader } from 'mmdb-lib';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

type Entry = CountryResponse & { country_code: string };
type Family = 'ipv4' | 'ipv6';

// The data gives these to the registries that set them aside.
const FOR_DOCUMENTATION = /^(192\.0\.2\.|198\.51\.100\.|203\.0\.113\.|2001:db8:)/;

// Each file is read when its first address arrives, so that an idle server holds neither.
const readers: Partial<Record<Family, Reader<Entry>>> = {};

function open(family: Family): Reader<Entry> {
  const file = `@ip-location-db/geo-whois-asn-country-mmdb/geo-whois-asn-country-${family}.mmdb`;
  // The cache holds one entry for each country.
  return new Reader(readFileSync(createRequire(import.meta.url).resolve(file)), { cache: new Map() });
}

/** The ISO 3166-1 code of a canonical address's country. */
export function countryOf(address: string | undefined): string | null {
  if (!address || FOR_DOCUMENTATION.test(address)) return null;
  const family = address.includes(':') ? 'ipv6' : 'ipv4';
  return (readers[family] ??= open(family)).get(address)?.country_code ?? null;
}
