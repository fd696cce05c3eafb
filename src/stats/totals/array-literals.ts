// PostgreSQL's array literals, written straight into bytes. A close has millions of elements, and making a string of
// each would take longer than counting them.
import type { Coded, Value } from '../../day-close/traffic/coded.js';
import type { Ints } from '../../day-close/traffic/ints.js';

const COMMA = 0x2c;
const ZERO = 0x30;

/** The elements stand from offset 1 on, each followed by a comma. */
function withBraces(bytes: Buffer): Buffer {
  bytes.write('{', 0);
  bytes.write('}', bytes.length - 1);
  return bytes;
}

function digitsOf(count: number): number {
  let digits = 1;
  for (let limit = 10; count >= limit; limit *= 10) digits++;
  return digits;
}

/** Of one row or more. The counts are whole, and not negative. */
export function countsLiteral(counts: Float64Array, rows: Ints): Buffer {
  let size = 1;
  for (let index = 0; index < rows.length; index++) size += digitsOf(counts[rows[index]!]!) + 1;
  const bytes = Buffer.allocUnsafe(size);
  for (let index = rows.length - 1; index >= 0; index--) {
    bytes[--size] = COMMA;
    let rest = counts[rows[index]!]!;
    while (rest > 9) {
      const tens = Math.floor(rest / 10);
      bytes[--size] = ZERO + rest - 10 * tens;
      rest = tens;
    }
    bytes[--size] = ZERO + rest;
  }
  return withBraces(bytes);
}

/** Each value as an element with its comma, one after the other, and where each starts. */
interface Elements {
  bytes: Buffer;
  starts: Ints;
}

const elementsByValues = new WeakMap<Coded['values'], Elements>();

const elementOf = (value: Value): string => (value === null ? 'NULL,' : `"${value.replace(/["\\]/g, '\\$&')}",`);

function elementsOf(values: Coded['values']): Elements {
  const known = elementsByValues.get(values);
  if (known?.starts.length === values.length + 1) return known;
  const texts = values.map(elementOf);
  const elements = { bytes: Buffer.from(texts.join('')), starts: new Int32Array(texts.length + 1) };
  texts.forEach((text, code) => (elements.starts[code + 1] = elements.starts[code]! + Buffer.byteLength(text)));
  elementsByValues.set(values, elements);
  return elements;
}

/** Of one row or more. */
export function textsLiteral({ codes, values }: Coded, rows: Ints): Buffer {
  const { bytes: source, starts } = elementsOf(values);
  let size = 1;
  for (let index = 0; index < rows.length; index++) {
    const code = codes[rows[index]!]!;
    size += starts[code + 1]! - starts[code]!;
  }
  const bytes = Buffer.allocUnsafe(size);
  for (let index = 0, to = 1; index < rows.length; index++) {
    const code = codes[rows[index]!]!;
    for (let from = starts[code]!, end = starts[code + 1]!; from < end; from++) bytes[to++] = source[from]!;
  }
  return withBraces(bytes);
}
