/** Collects the parameters of a statement that is put together from parts. */
export class SqlValues {
  readonly values: unknown[] = [];

  /** Returns the placeholder. It must appear in the statement. */
  add(value: unknown, type = 'text'): string {
    return `$${this.values.push(value)}::${type}`;
  }
}
