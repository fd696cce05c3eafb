/** The only source of time, for SQL too: queries take it as a parameter and never call `now()`. */
export class Clock {
  now(): Date {
    return new Date();
  }
}

/** A clock that can be stopped at any instant, for tests, benchmarks and generated traffic. */
export class MovableClock extends Clock {
  private stoppedAt: Date | null = null;

  override now(): Date {
    return this.stoppedAt ? new Date(this.stoppedAt) : super.now();
  }

  /** With `null`, it follows real time again. */
  set(instant: Date | null): void {
    this.stoppedAt = instant;
  }
}
