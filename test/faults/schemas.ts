// Input from JSON Schemas: mostly of the right shape, so that it gets past validation, with awkward values in it.
import fc from 'fast-check';

const AWKWARD_TEXT = [
  ...[
    '',
    ' ',
    '\0',
    'a\0b',
    '\ud800',
    '\u202e',
    '\r\nX-Header: 1',
    'İß',
    '😀',
    'ﷺ',
    '\u0344',
    '\\',
    '\\u0000',
    '"',
    "'",
  ],
  ...["'; --", '$1', ':id', '%', '_', '%00', '%E0%A4%A', '*', '**/*', '(', '[', '{a,b}', 'NULL', 'null', '-1', '1e309'],
  ...[
    '__proto__',
    'constructor',
    'toString',
    'prop:',
    'prop:__proto__',
    "prop:'",
    'prop:plan',
    '/',
    '//',
    '/a?b#c',
    '..',
  ],
  ...[
    'path',
    'rule',
    'event',
    'day',
    'hour',
    'source',
    'country',
    'query',
    'exitPath',
    'UTC',
    'Pacific/Apia',
    '+25:00',
  ],
  ...['9'.repeat(30), `${'9'.repeat(14)}_00000000-0000-0000-0000-000000000000`, 'example.com', 'xn--', '::/0'],
];
const DAYS = ['2027-03-01', '2027-03-02', '2027-02-01', '2028-02-29', '2011-12-30', '1000-01-01', '2999-12-31'];
const INSTANTS = ['2027-03-01T00:00:00Z', '1000-01-01T00:00:00+23:59', '2999-12-31T24:00:00-99:99', '2027-W01T10Z'];

export const awkwardText = fc.oneof(
  { arbitrary: fc.constantFrom(...AWKWARD_TEXT), weight: 4 },
  { arbitrary: fc.string({ unit: 'binary' }), weight: 1 },
);

const junk = fc.oneof(
  awkwardText,
  fc.constantFrom(null, true, -1, 0.5, 2 ** 31, 2 ** 53, 1e308, [], {}, [[]], [null], [{}], { toString: 1 }),
  fc.jsonValue({ maxDepth: 2 }),
);

const weighted = (...choices: [number, fc.Arbitrary<unknown> | false][]) =>
  fc.oneof(...choices.flatMap(([weight, arbitrary]) => (arbitrary ? [{ weight, arbitrary }] : [])));

export class Schemas {
  /** `ids` are of things that exist, by the name of the field that refers to them. */
  constructor(
    private readonly document,
    private readonly ids: Record<string, string> = {},
  ) {}

  resolve({ $ref, allOf, ...schema }) {
    const base = $ref ? this.document.components.schemas[$ref.split('/').pop()] : allOf?.[0];
    return base ? { ...this.resolve(base), ...schema } : schema;
  }

  arbitrary(reference, name = '') {
    const schema = this.resolve(reference);
    const hasExample = schema.example !== undefined;
    return weighted([1, junk], [10, hasExample && fc.constant(schema.example)], [14, this.wellShaped(schema, name)]);
  }

  /** Each way to be just past one stated limit, as a change to a value. */
  *excesses(reference, name = '') {
    const { maxLength, minItems = 1, maxItems, maximum, minimum, items, properties = {} } = this.resolve(reference);
    if (maxLength) yield { name, apply: () => 'x'.repeat(maxLength + 1) };
    if (maximum !== undefined) yield { name, apply: () => maximum + 1 };
    if (minimum !== undefined) yield { name, apply: () => minimum - 1 };
    if (maxItems) yield { name, apply: (list) => Array(maxItems + 1).fill(list?.[0] ?? 'x') };
    for (const inner of items ? this.excesses(items, name) : []) {
      yield { name: inner.name, apply: (list) => Array(Math.max(1, minItems)).fill(inner.apply(list?.[0])) };
    }
    for (const [key, property] of Object.entries(properties)) {
      for (const inner of this.excesses(property, key)) {
        yield { name: inner.name, apply: (object) => ({ ...object, [key]: inner.apply(object?.[key]) }) };
      }
    }
  }

  private wellShaped(schema, name: string) {
    const { type, format, properties, required = [], minimum = 0, maximum = 2 ** 31 } = schema;
    if (schema.enum) return fc.constantFrom(...schema.enum);
    if (properties) {
      const fields = Object.entries(properties).map(([key, property]) => {
        const value = this.arbitrary(property, key);
        return [key, required.includes(key) ? value : weighted([2, fc.constant(undefined)], [1, value])];
      });
      return fc.record(Object.fromEntries(fields), { noNullPrototype: true });
    }
    if (type === 'array') {
      const minLength = schema.minItems ?? 0;
      return fc.array(this.arbitrary(schema.items, name.replace(/s$/, '')), { minLength, maxLength: minLength + 2 });
    }
    if (type === 'boolean') return fc.boolean();
    if (type === 'integer' || type === 'number') return fc.constantFrom(minimum, minimum + 1, maximum);
    if (format === 'date') return fc.constantFrom(...DAYS);
    if (format === 'date-time') return fc.constantFrom(...INSTANTS);
    if (format === 'uuid' || this.ids[name]) {
      return weighted(
        [8, name in this.ids && fc.constant(this.ids[name])],
        [1, fc.constantFrom('00000000-0000-0000-0000-000000000000', ...Object.values(this.ids))],
      );
    }
    if (type !== 'string') return junk;
    const longest = fc.constantFrom('x', '*a', '語', '%').map((unit) => ''.padEnd(schema.maxLength ?? 5000, unit));
    return weighted([6, awkwardText], [1, longest]);
  }
}
