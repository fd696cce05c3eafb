import { addToGroup } from '../platform/group-by.js';
import { Problem } from '../platform/http/problem.js';

interface Named {
  id: string;
  name: string;
}

/** Readable keys by id. They follow from names and order alone, so that equal setups export equally. */
export function keysOf(items: Named[]): Map<string, string> {
  const taken = new Set<string>();
  const lastNumbers = new Map<string, number>();
  return new Map(
    items.map(({ id, name }) => {
      const words = name
        .toLowerCase()
        .normalize('NFC')
        .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['item'];
      const stem = [...words.join('-')].slice(0, 60).join('');
      let key = stem;
      while (taken.has(key)) {
        lastNumbers.set(stem, (lastNumbers.get(stem) ?? 1) + 1);
        key = `${stem}-${lastNumbers.get(stem)}`;
      }
      taken.add(key);
      return [id, key];
    }),
  );
}

/** Finds the item that a document's reference means: by its key or name there, or else by those in the project. */
export class KeyResolver {
  private readonly givenKeys = new Map<string, string>();
  private readonly givenNames = new Map<string, string[]>();
  private readonly storedKeys: Map<string, string>;
  private readonly storedNames = new Map<string, string[]>();

  constructor(
    private readonly noun: string,
    stored: Named[],
  ) {
    this.storedKeys = new Map([...keysOf(stored)].map(([id, key]) => [key, id]));
    for (const { id, name } of stored) addToGroup(this.storedNames, name, id);
  }

  learn(key: string | undefined, item: Named): void {
    if (key && this.givenKeys.has(key))
      throw Problem.invalid({ field: 'key', message: `is taken by another ${this.noun}` });
    if (key) this.givenKeys.set(key, item.id);
    addToGroup(this.givenNames, item.name, item.id);
  }

  idOf = (reference: string): string => {
    const keyed = (keys: Map<string, string>): string[] | undefined =>
      keys.has(reference) ? [keys.get(reference) as string] : undefined;
    const [id, ...others] =
      keyed(this.givenKeys) ??
      this.givenNames.get(reference) ??
      keyed(this.storedKeys) ??
      this.storedNames.get(reference) ??
      [];
    if (id && others.length === 0) return id;
    const fault = id
      ? `Several ${this.noun}s are named "${reference}"`
      : `No ${this.noun} has the key or name "${reference}"`;
    throw new Problem('missing_reference', `${fault}. Give the ${this.noun} a key in the document, and use that.`);
  };
}
