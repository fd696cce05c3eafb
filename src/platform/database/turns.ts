import { Problem } from '../http/problem.js';

const PATIENCE_MS = 30_000;
const MOST_WAITING = 500;

interface Line {
  running: number;
  waiting: Set<() => void>;
}

interface TurnsOptions {
  /** How many may run at once. A line may use only as many as it leaves free, so a newcomer finds one. */
  places: number;
  placesPerLine?: number;
  /** The `detail` for work that finds its line too long or too slow. */
  refusal: string;
}

/** Lines in which work waits without holding a database connection. The lines take turns. */
export class Turns {
  // A Map keeps its order, which is the order of turns.
  private readonly lines = new Map<string, Line>();
  private free: number;

  constructor(private readonly options: TurnsOptions) {
    this.free = options.places;
  }

  async take<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const line = this.lines.get(name) ?? { running: 0, waiting: new Set() };
    this.lines.set(name, line);
    if (!this.enter(line)) await this.wait(line);
    try {
      return await work();
    } finally {
      line.running--;
      this.free++;
      this.lines.delete(name);
      this.lines.set(name, line);
      this.callNext();
    }
  }

  private enter(line: Line): boolean {
    if (line.running >= Math.min(this.free, this.options.placesPerLine ?? Infinity)) return false;
    line.running++;
    this.free--;
    return true;
  }

  private wait({ waiting }: Line): Promise<void> {
    return new Promise((resolve, reject) => {
      const refuse = (): void => reject(Problem.retryLater('unavailable', this.options.refusal, 5));
      if (waiting.size >= MOST_WAITING) return refuse();
      const timer = setTimeout(() => waiting.delete(start) && refuse(), PATIENCE_MS);
      const start = (): void => {
        clearTimeout(timer);
        waiting.delete(start);
        resolve();
      };
      waiting.add(start);
    });
  }

  private callNext(): void {
    for (const [name, line] of this.lines) {
      for (const start of line.waiting) {
        if (!this.enter(line)) break;
        start();
      }
      if (line.running + line.waiting.size === 0) this.lines.delete(name);
    }
  }
}
