import { Problem } from '../../platform/http/problem.js';
import { FairQueue } from './fair-queue.js';

interface GroupCommitOptions<Item, Result> {
  /** Settles each item of a group, in the same order. If it throws, all of them fail. */
  commit: (items: Item[]) => Promise<(Result | Error)[]>;
  groupWeight: number;
  /** An item whose group has not started by then is refused, so that nothing of it is stored. */
  patienceMs: number;
}

interface Waiting<Item, Result> {
  item: Item;
  weight: number;
  since: number;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

export const databaseIsBehind = (): Problem =>
  Problem.retryLater('unavailable', 'The database is behind, and these events were not stored. Send them again.', 5);

function settle<Item, Result>(group: Waiting<Item, Result>[], results: (Result | Error)[] | Error): void {
  group.forEach(({ resolve, reject }, index) => {
    const result = results instanceof Error ? results : (results[index] as Result | Error);
    if (result instanceof Error) reject(result);
    else resolve(result);
  });
}

/** What arrives while a group commits becomes the next group. No timer holds an item back. */
export class GroupCommit<Item, Result> {
  private readonly queue = new FairQueue<Waiting<Item, Result>>();
  private isWorking = false;
  private lastWeight = 0;

  constructor(private readonly options: GroupCommitOptions<Item, Result>) {}

  submit(line: string, item: Item, weight: number): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.queue.push(line, { item, weight, since: performance.now(), resolve, reject });
      if (!this.isWorking) void this.work();
    });
  }

  private async work(): Promise<void> {
    this.isWorking = true;
    const watch = setInterval(() => this.refuseOverdue(), this.options.patienceMs / 10);
    let answerLast = (): void => {};
    for (;;) {
      // Lets in the requests that have already reached their sockets.
      await new Promise(setImmediate);
      if (this.queue.isEmpty) break;
      const waiting = this.queue.weight;
      const group = this.queue.take(this.budget(this.lastWeight + waiting));
      this.lastWeight = waiting - this.queue.weight;
      // This group goes out first, so that the database works while the last one is answered.
      setImmediate(answerLast);
      const results = await this.options.commit(group.map(({ item }) => item)).catch((error: Error) => error);
      answerLast = () => settle(group, results);
    }
    answerLast();
    clearInterval(watch);
    this.isWorking = false;
  }

  /**
   * Half of what is under way. Senders that wait for their answers then form two groups, and this process reads one
   * while the database stores the other. Left alone, they gather in one, and each side waits for the other.
   */
  private budget(underWay: number): number {
    const { groupWeight } = this.options;
    return Math.min(groupWeight, Math.max(underWay / 2, groupWeight / 16));
  }

  private refuseOverdue(): void {
    const cutoff = performance.now() - this.options.patienceMs;
    for (const { reject } of this.queue.takeWhile(({ since }) => since < cutoff)) reject(databaseIsBehind());
  }
}
