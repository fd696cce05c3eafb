/** Lines of waiting items that take turns, so that a long line does not hold up a short one. */
export class FairQueue<Item extends { weight: number }> {
  // A Map keeps its order, which is the order of turns.
  private readonly lines = new Map<string, Item[]>();
  /** Of all that waits. */
  weight = 0;

  get isEmpty(): boolean {
    return this.lines.size === 0;
  }

  push(line: string, item: Item): void {
    this.weight += item.weight;
    const waiting = this.lines.get(line);
    if (waiting) waiting.push(item);
    else this.lines.set(line, [item]);
  }

  /** Takes about `budget` in weight, in equal shares, and sends the lines that have more to the back. */
  take(budget: number): Item[] {
    const taken: Item[] = [];
    const share = budget / this.lines.size;
    // The loop also visits the lines that it sends to the back.
    for (const [line, waiting] of this.lines) {
      let count = 0;
      let weight = 0;
      while (count < waiting.length && weight < share) weight += (waiting[count++] as Item).weight;
      taken.push(...waiting.splice(0, count));
      this.weight -= weight;
      this.lines.delete(line);
      if (waiting.length > 0) this.lines.set(line, waiting);
      if ((budget -= weight) <= 0) break;
    }
    return taken;
  }

  /** Takes the items at the front of each line for which `test` holds. */
  takeWhile(test: (item: Item) => boolean): Item[] {
    const taken = [...this.lines].flatMap(([line, waiting]) => {
      const count = waiting.findIndex((item) => !test(item));
      if (count >= 0) return waiting.splice(0, count);
      this.lines.delete(line);
      return waiting;
    });
    for (const { weight } of taken) this.weight -= weight;
    return taken;
  }
}
