import type { Day } from '../day-close/calendar.js';

const DAYS_AT_ONCE = 3;
/** Guessing ends once more than this share of the guesses was wrong. */
const MOST_SPOILED = 0.25;

interface DayWork {
  /** It never rejects. */
  sumUp(day: Day): Promise<void>;
  /** Takes `sumUp` back. */
  discard(days: Day[]): Promise<void>;
}

/**
 * Decides when each day of an import is summed up. Most exports are in order of time, so it guesses that a day which the
 * file has left behind is complete, and the database works on that while the file is read. If more of the day turns up
 * after all, it is summed up again at the end.
 */
export class DaySums {
  private readonly waiting = new Set<Day>();
  private readonly begun = new Set<Day>();
  private readonly spoiled = new Set<Day>();
  private readonly running = new Set<Promise<void>>();
  private previousBatch: ReadonlySet<Day> = new Set();

  constructor(
    private readonly work: DayWork,
    private readonly signal: AbortSignal,
  ) {}

  /** Of the days that were staged so far, from 0 to 1. */
  get shareDone(): number {
    return (
      Math.max(0, this.begun.size - this.running.size - this.spoiled.size) / (this.waiting.size + this.begun.size || 1)
    );
  }

  /** Call it once a batch with rows of these days is stored. */
  noteStaged(batch: ReadonlySet<Day>, mayGuess: boolean): void {
    for (const day of batch) (this.begun.has(day) ? this.spoiled : this.waiting).add(day);
    if (mayGuess && this.spoiled.size <= MOST_SPOILED * this.begun.size) {
      for (const day of this.waiting) {
        if (this.running.size < DAYS_AT_ONCE && !batch.has(day) && !this.previousBatch.has(day)) this.begin(day);
      }
    }
    this.previousBatch = batch;
  }

  /** Call it once all rows are staged. */
  async finish(): Promise<void> {
    await this.settle();
    if (this.spoiled.size > 0) await this.work.discard([...this.spoiled]);
    for (const day of this.spoiled) {
      this.begun.delete(day);
      this.waiting.add(day);
    }
    this.spoiled.clear();

    for (const day of this.waiting) {
      if (this.running.size === DAYS_AT_ONCE) await Promise.race(this.running);
      this.signal.throwIfAborted();
      this.begin(day);
    }
    await this.settle();
    this.signal.throwIfAborted();
  }

  /** Waits for the days that are under way. */
  async settle(): Promise<void> {
    await Promise.all(this.running);
  }

  private begin(day: Day): void {
    this.waiting.delete(day);
    this.begun.add(day);
    const task = this.work.sumUp(day).finally(() => this.running.delete(task));
    this.running.add(task);
  }
}
