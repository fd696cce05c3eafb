import { type BeforeApplicationShutdown, Injectable, Logger } from '@nestjs/common';

interface Job {
  name: string;
  work: () => Promise<unknown>;
  timer: NodeJS.Timeout;
  running?: Promise<void>;
}

/** Periodic work. Every replica runs every job, so a job must be safe to run twice at once. */
@Injectable()
export class BackgroundJobs implements BeforeApplicationShutdown {
  private readonly logger = new Logger(BackgroundJobs.name);
  private readonly jobs: Job[] = [];

  every(seconds: number, name: string, work: () => Promise<unknown>): void {
    const job: Job = { name, work, timer: setInterval(() => void this.run(job), seconds * 1000).unref() };
    this.jobs.push(job);
  }

  /** Runs each job once from its start, as is needed after moving the clock. */
  async runAll(): Promise<void> {
    for (const job of this.jobs) {
      await job.running;
      await this.run(job);
    }
  }

  async beforeApplicationShutdown(): Promise<void> {
    for (const job of this.jobs) clearInterval(job.timer);
    for (const job of this.jobs) await job.running;
  }

  private run(job: Job): Promise<void> {
    job.running ??= job
      .work()
      .catch((error: Error) => this.logger.error(`The job "${job.name}" failed and will be tried again`, error.stack))
      .then(() => (job.running = undefined));
    return job.running;
  }
}
