import type { QueryRunner } from 'typeorm';
import { BATCH_SIZE, damaged, type TableHeading } from './backup-format.js';
import { quoted, type Table } from './catalogue.js';

/** Inserts one table's rows in batches. Names and types in its SQL come from the catalogue, never from the file. */
export class TableLoader {
  private readonly insert: string;
  private batch: string[] = [];
  private size = 0;

  constructor(
    private readonly runner: QueryRunner,
    { name, columns }: Table,
    heading: TableHeading,
  ) {
    const places = columns.map((column) => heading.columns.indexOf(column.name));
    if (places.includes(-1) || places.length !== heading.columns.length) {
      throw damaged(`the columns of ${name} are not those that its migrations make`);
    }
    this.insert = `
      INSERT INTO ${quoted(name)} (${columns.map((column) => quoted(column.name)).join(', ')}) OVERRIDING SYSTEM VALUE
      SELECT ${columns.map(({ type }, index) => `(line ->> ${places[index]})::${type}`).join(', ')}
      FROM jsonb_array_elements($1::jsonb) line`;
  }

  async add(row: string): Promise<void> {
    this.batch.push(row);
    this.size += row.length;
    if (this.size >= BATCH_SIZE) await this.flush();
  }

  async flush(): Promise<void> {
    await this.runner.query(this.insert, [`[${this.batch.join(',')}]`]);
    this.batch = [];
    this.size = 0;
  }
}
