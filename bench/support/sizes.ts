import type { Shape } from '../traffic/day.js';

/** BENCH_SCALE=0.02 tries the benchmark on a fiftieth of the traffic. The targets are for 1. */
export const SCALE = Number(process.env.BENCH_SCALE ?? 1);
/** How long each ingest load lasts. */
export const SECONDS = Number(process.env.BENCH_SECONDS ?? 8);
export const MONTH = 30;

export const scaled = (count: number) => Math.ceil(count * SCALE);
export const monthOf = (events: number, pages?: number): Shape => ({ eventsPerDay: scaled(events / MONTH), pages });
