export type Weighted<Value> = readonly (readonly [weight: number, value: Value])[];

function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

/** Equal seeds give equal draws. It is a counter put through MurmurHash3's finalizer. */
export class Random {
  private counter: number;

  constructor(...seeds: number[]) {
    this.counter = seeds.reduce((state, seed) => mix(state + mix(seed)), 1);
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.counter = (this.counter + 0x9e3779b9) >>> 0;
    return mix(this.counter) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  /** Below `limit`, with the chance of each rank falling as 1 / rank. */
  zipf(limit: number): number {
    return Math.floor((limit + 1) ** this.next()) - 1;
  }

  pick<Value>(values: readonly Value[]): Value {
    return values[this.below(values.length)] as Value;
  }

  weighted<Value>(choices: Weighted<Value>): Value {
    let rest = this.next() * choices.reduce((sum, [weight]) => sum + weight, 0);
    const index = choices.findIndex(([weight]) => (rest -= weight) < 0);
    return choices.at(index)?.[1] as Value;
  }
}
