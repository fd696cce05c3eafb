import { guarded } from './host-page.js';
import { record } from './outbox.js';
import { safeText } from './settings.js';

type Prop = string | number | boolean | null | undefined;
type Revenue = { amount: number | string; currency: string };

export type TrackArguments = [name: string, props?: Record<string, Prop> | null, revenue?: Revenue];

export const track = guarded<TrackArguments>((name, given, revenue) => {
  const props: Record<string, Prop> = {};
  for (const key in given) {
    const value = given[key];
    const safe = safeText(value?.toString());
    // A whole number can be a phone number; a fraction cannot.
    const isHarmless = safe === `${value}` || (typeof value === 'number' && value % 1);
    if (typeof value !== 'object') props[safeText(key)!] = isHarmless ? value : safe;
  }
  record('custom', { name: safeText(name), props, revenue });
});
