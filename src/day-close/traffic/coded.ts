import { type Ints, ints, pick, rowsWhere } from './ints.js';

export type Value = string | null;

/** A column of text, as numbers into a list of its distinct values. The code 0 is always null. */
export interface Coded {
  codes: Ints;
  values: readonly Value[];
}

export class Dictionary {
  readonly values: Value[] = [null];
  private readonly codes = new Map<string, number>();

  find(value: Value): number | undefined {
    return value === null ? 0 : this.codes.get(value);
  }

  codeOf(value: Value): number {
    let code = this.find(value);
    if (code === undefined) this.codes.set(value as string, (code = this.values.push(value) - 1));
    return code;
  }
}

export function coded(length: number, valueAt: (row: number) => Value): Coded {
  const dictionary = new Dictionary();
  return { codes: ints(length, (row) => dictionary.codeOf(valueAt(row))), values: dictionary.values };
}

export const pickCoded = ({ codes, values }: Coded, rows: Ints): Coded => ({ codes: pick(codes, rows), values });

export const valueAt = ({ codes, values }: Coded, row: number): Value => values[codes[row]!] as Value;

export function decode({ codes, values }: Coded): Value[] {
  const decoded = new Array<Value>(codes.length);
  for (let row = 0; row < codes.length; row++) decoded[row] = values[codes[row]!] as Value;
  return decoded;
}

/** The rows whose value passes. Each distinct value is tested once. */
export function rowsWith({ codes, values }: Coded, passes: (value: Value) => boolean): Ints {
  const verdicts = Uint8Array.from(values, (value) => Number(passes(value)));
  return rowsWhere(verdicts.includes(1) ? codes.length : 0, (row) => verdicts[codes[row]!]);
}

/** Null comes last. */
export function compareValues(one: Value, other: Value): number {
  if (one === other) return 0;
  return other === null || (one !== null && one < other) ? -1 : 1;
}

const ranksByValues = new WeakMap<Coded['values'], Ints>();

/** For sorting by value. Whatever is stored is sorted so, because the order of codes tells which value came first. */
export function ranks({ codes, values }: Coded): Ints {
  let byCode = ranksByValues.get(values);
  if (byCode?.length !== values.length) {
    const sorted = values.map((_, code) => code).sort((one, other) => compareValues(values[one]!, values[other]!));
    ranksByValues.set(values, (byCode = new Int32Array(values.length)));
    for (const [rank, code] of sorted.entries()) byCode[code] = rank;
  }
  return pick(byCode, codes);
}
