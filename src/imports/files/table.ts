import type { Day } from '../../day-close/calendar.js';
import { scrubText } from '../../scrubbing/text.js';
import { ImportError } from '../import-error.js';
import { Memory } from '../memory.js';
import { type CsvRow, type Header, rowsOf } from './csv.js';
import { type DateOrder, orderShownBy, parseDay, splitTime } from './dates.js';
import type { PackedFile } from './unpack.js';

const FIRST_DAY = '2000-01-01';
// Far above any site's day, and low enough for sums to fit the database's integers.
const MOST_COUNTED = 1_000_000_000;
const WHOLE_NUMBER = /^(?:([1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)|(\d+))(?:[.,]0+)?$/;
const WITH_EXPONENT = /^(\d)[.,]?(\d*)e\+?(\d+)$/i;
/** How ClickHouse and database clients write a missing value. */
const isNull = (text: string): boolean => text === '\\N' || text === 'NULL';

/** `NaN` unless it is a whole number. A spreadsheet's `1.23E+06` has lost digits, and is none. */
function parseCount(text: string): number {
  const [, grouped, , plain] = WHOLE_NUMBER.exec(text) ?? [];
  if (plain ?? grouped) return Number(plain ?? grouped?.replace(/\D/g, ''));
  const [, first = '', decimals = '', exponent] = WITH_EXPONENT.exec(text) ?? [];
  return decimals.length === Number(exponent) ? Number(first + decimals) : NaN;
}

/** A CSV file whose cells are read by column name, and refused with their file, line and column. */
export class Table {
  private readonly positions: Map<string, number>;
  private readonly days = new Map<string, { day: Day; midnight: number }>();
  private dateOrder: DateOrder | undefined;

  constructor(
    readonly file: PackedFile,
    private readonly header: Header,
    private readonly dateColumn: string,
    /** The columns that may be read. The others are skipped, which is faster. */
    wanted: readonly string[] = header.columns,
  ) {
    const named = header.columns.filter(Boolean);
    const repeated = named.find((column, index) => named.indexOf(column) !== index);
    if (repeated) throw new ImportError(`${file.name}, line ${header.line}: the column ${repeated} is there twice.`);
    this.positions = new Map(named.filter((one) => wanted.includes(one)).map((one, position) => [one, position]));
  }

  has(column: string): boolean {
    return this.positions.has(column);
  }

  async *rows(dateOrder: DateOrder | undefined, onBytes: (count: number) => void): AsyncGenerator<CsvRow[]> {
    this.dateOrder = dateOrder ?? (await this.findDateOrder());
    yield* rowsOf(this.file, this.header, [...this.positions.keys()], onBytes);
  }

  /** Empty if the cell or its column is. */
  text({ cells }: CsvRow, column: string): string {
    const position = this.positions.get(column);
    const text = position === undefined ? '' : (cells[position] as string).trim();
    return isNull(text) ? '' : text;
  }

  /** For text that is remembered. A piece cut from the file would keep the rows around it in memory. */
  copyOf(row: CsvRow, column: string): string {
    const text = this.text(row, column);
    return text && structuredClone(text);
  }

  /** `copyOf` for a cell that is never missing, so that NULL in it is a word. */
  nameIn(row: CsvRow, column: string): string {
    const position = this.positions.get(column);
    return position !== undefined && row.cells[position] === 'NULL' ? 'NULL' : this.copyOf(row, column);
  }

  /** `read`, with up to `most` answers remembered for rows that have the same `context` and the same cells in `columns`. */
  remembering<Answer extends object | string>(
    columns: readonly string[],
    most: number,
    read: (row: CsvRow, context: string) => Answer,
  ): (row: CsvRow, context?: string) => Answer {
    const positions = columns.flatMap((column) => this.positions.get(column) ?? []);
    const answers = new Memory<Answer>(most);
    const parts: string[] = [];
    return (row, context = '') => {
      for (let index = 0; index < positions.length; index++)
        parts[index] = row.cells[positions[index] as number] as string;
      parts[positions.length] = context;
      // No cell has a carriage return.
      return answers.recall(parts.join('\r'), () => read(row, context));
    };
  }

  count(row: CsvRow, column: string, most = MOST_COUNTED): number {
    const count = parseCount(this.text(row, column));
    if (count <= most) return count;
    throw this.badCell(row, column, `is not a whole number${Number.isNaN(count) ? '' : ` up to ${most}`}`);
  }

  day(row: CsvRow): Day {
    const text = this.text(row, this.dateColumn);
    return (this.days.get(text) ?? this.dayOf(row, splitTime(text).date)).day;
  }

  instant(row: CsvRow): number {
    const { date, millis } = splitTime(this.text(row, this.dateColumn));
    if (millis === undefined) throw this.badCell(row, this.dateColumn, 'is not a time such as 2024-01-31 14:05:00');
    return this.dayOf(row, date).midnight + millis;
  }

  /** The value is scrubbed, because the message is stored. */
  badCell(row: CsvRow, column: string, fault: string): ImportError {
    const value = scrubText(this.text(row, column), 40);
    return new ImportError(
      `${this.file.name}, line ${row.line}, column ${column}: ${value ? `"${value}"` : 'an empty cell'} ${fault}.`,
    );
  }

  private dayOf(row: CsvRow, date: string): { day: Day; midnight: number } {
    const known = this.days.get(date);
    if (known) return known;
    const day = parseDay(date, this.dateOrder);
    if (day && day >= FIRST_DAY) {
      const read = { day, midnight: Date.parse(day) };
      this.days.set(structuredClone(date), read);
      return read;
    }
    const fault = day
      ? `is before ${FIRST_DAY}`
      : !this.dateOrder && orderShownBy(date) === 'either'
        ? 'may start with the day or with the month. Choose the date order (dmy or mdy), or write dates as 2024-01-31'
        : 'is not a date such as 2024-01-31';
    throw this.badCell(row, this.dateColumn, fault);
  }

  /** Reads on until a date such as 31/01/2024 settles it. */
  private async findDateOrder(): Promise<DateOrder | undefined> {
    for await (const rows of rowsOf(this.file, this.header, [this.dateColumn])) {
      for (const { cells } of rows) {
        const order = orderShownBy(splitTime(cells[0]!.trim()).date);
        if (order !== 'either') return order;
      }
    }
    return undefined;
  }
}
