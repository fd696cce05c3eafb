import type { Request } from 'express';
import { Problem } from '../../platform/http/problem.js';

const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

/**
 * Refuses a write that a page of another origin made a browser send. `SameSite` is not enough: the measured site is
 * often a sibling subdomain, which counts as the same site. Programs send neither header, and pass.
 */
export function refuseForeignWrite({ method, headers }: Request, publicUrl: string): void {
  const { origin, host, 'sec-fetch-site': site } = headers;
  if (READING_METHODS.has(method) || origin === publicUrl) return;
  // Browsers send Sec-Fetch-Site only to https and loopback addresses.
  const isOwn = site ? site === 'same-origin' || site === 'none' : !origin || URL.parse(origin)?.host === host;
  if (!isOwn) throw new Problem('forbidden', `Pages of other origins cannot make changes here. Use ${publicUrl}.`);
}
