import { getHeapStatistics } from 'node:v8';
import { type Coded, Dictionary, type Value } from './coded.js';
import { type EventColumn, OTHER } from './columns.js';

/** A flood of distinct text must not take the server down. Real days stay far below this. */
const MOST_BYTES = getHeapStatistics().heap_size_limit / 16;
const BYTES_AN_ENTRY = 100;
/** What takes a new value's place once there is no room. Columns that are not named become `OTHER`. */
const STAND_INS: Partial<Record<EventColumn, (value: string) => Value>> = {
  type: String,
  props: () => null,
  revenue: String,
  currency: String,
};

/** The distinct combinations of some columns. The database sends each as JSON, which is parsed only if it is new. */
export class Facet {
  /** Some values were replaced, for lack of room. */
  capped = false;
  /** Roughly what its text takes of the heap. */
  bytes = 0;
  private readonly combinations = new Dictionary();
  /** For each column, its values and their code in each combination. */
  private readonly parts: { dictionary: Dictionary; codes: number[] }[];

  constructor(readonly columns: readonly EventColumn[]) {
    this.parts = columns.map(() => ({ dictionary: new Dictionary(), codes: [0] }));
  }

  combinationOf(text: string): number {
    return this.combinations.find(text) ?? this.add(text);
  }

  /** With a row for each combination. */
  column(name: EventColumn): Coded {
    const { dictionary, codes } = this.parts[this.columns.indexOf(name)]!;
    return { codes: new Int32Array(codes), values: dictionary.values };
  }

  private add(text: string): number {
    const values = JSON.parse(text) as Value[];
    if (this.bytes < MOST_BYTES) return this.store(text, values);

    this.capped = true;
    const kept = values.map((value, index) => {
      const isKnown = this.parts[index]!.dictionary.find(value) !== undefined;
      return isKnown ? value : (STAND_INS[this.columns[index]!] ?? (() => OTHER))(value as string);
    });
    const key = JSON.stringify(kept);
    return this.combinations.find(key) ?? this.store(key, kept);
  }

  private store(key: string, values: Value[]): number {
    this.bytes += 2 * key.length + BYTES_AN_ENTRY;
    this.parts.forEach(({ dictionary, codes }, index) => codes.push(dictionary.codeOf(values[index] as Value)));
    return this.combinations.codeOf(key);
  }
}
