import { setFlagsFromString } from 'node:v8';

// V8 reads these flags whenever it needs them. They are set here because `npx tallyback` cannot pass any to Node.

/**
 * Loading runs its code once and keeps most of what it allocates. V8 would optimize that code, and answer with a young
 * generation of 32 MiB that an idle server has no use for. The embedded database's code is optimized once it has
 * done ten times the usual work, which spares what only its start needs.
 *
 * Left to itself, V8 also lets garbage grow to several times the live heap, and a long import fills all of that. With
 * much less room than here, the short-lived arrays of a close would set off full collections.
 */
export function tuneForLoading(): void {
  setFlagsFromString('--no-opt --semi-space-growth-factor=1 --wasm-tiering-budget=18000000 --heap-growing-percent=60');
}

export function tuneForWork(): void {
  setFlagsFromString('--opt --semi-space-growth-factor=2');
}
