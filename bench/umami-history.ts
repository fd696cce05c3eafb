// Loads Umami's history ahead of a run, which otherwise does so when it first needs it.
import { monthOf } from './support/sizes.js';
import { bytesPerEvent, websiteWithMonth } from './umami/history.js';
import { Umami } from './umami/umami.js';
import { number } from './support/rows.js';

export default async function* loadUmami() {
  const umami = await Umami.connect();
  if (!umami) throw new Error('Set UMAMI_URL and UMAMI_DATABASE_URL.');
  for (const events of [1_000_000, 5_000_000]) await websiteWithMonth(umami, monthOf(events));
  yield { measure: "Umami's disk, with indexes", figure: `${number(await bytesPerEvent(umami))} bytes an event` };
}
