import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import type { Caller } from '../auth/caller.js';
import { WidgetsService } from '../dashboards/widgets/widgets.service.js';
import { addDays, localDay, startOfDay } from '../day-close/calendar.js';
import { DayClose } from '../day-close/day-close.js';
import { IngestService } from '../ingest/ingest.service.js';
import type { MovableClock } from '../platform/clock.js';
import { Database } from '../platform/database/database.js';
import { Project } from '../projects/project.entity.js';
import { ProjectsService } from '../projects/projects.service.js';
import { type SetupRequest, SetupTransaction } from '../setup-runs/recording/setup-transaction.js';
import { RunsService } from '../setup-runs/runs/runs.service.js';
import { SetupTransferService } from '../setup-transfer/setup-transfer.service.js';
import type { SetupDto } from '../setup-transfer/setup.dto.js';
import { AGENTS_SETUP, PEOPLES_SETUP } from './demo-setup.js';
import { type GeneratedRequest, generateTraffic } from './traffic/generate-traffic.js';

const SHOP = { name: 'Demo shop', domains: ['shop.example'], timezone: 'UTC' };
/** With today, they make the 30 days that reports show by default. */
const PAST_DAYS = 29;
const EVENTS_PER_DAY = 2500;

// They are only ever named in runs, and have no account or key.
const PERSON: Caller = { person: { id: uuid(), name: 'Demo editor', email: 'editor@example.com', isAdmin: false } };
const AGENT: Caller = {
  ...PERSON,
  connection: { id: uuid(), name: 'Demo assistant', access: 'write', projectIds: [] },
};

/** A project to look around in: generated traffic that went through the real ingest and close, and a run to undo. */
@Injectable()
export class DemoShop {
  constructor(
    private readonly database: Database,
    private readonly projects: ProjectsService,
    private readonly ingest: IngestService,
    private readonly close: DayClose,
    private readonly transaction: SetupTransaction,
    private readonly runs: RunsService,
    private readonly transfer: SetupTransferService,
    private readonly widgets: WidgetsService,
  ) {}

  exists(): Promise<boolean> {
    return this.database.manager.existsBy(Project, { name: SHOP.name });
  }

  /** `clock` is the app's own, which this moves through the past. So call it before the server listens. */
  async add(clock: MovableClock): Promise<void> {
    const now = clock.now();
    const today = localDay(now.getTime(), SHOP.timezone);
    const midnight = (daysAgo: number): Date => new Date(startOfDay(addDays(today, -daysAgo), SHOP.timezone));

    clock.set(midnight(PAST_DAYS));
    const project = await this.projects.createForAdmins(SHOP);
    const annotations = [{ day: addDays(today, -9), text: 'Winter collection launched' }];
    await this.apply({ caller: PERSON, project, run: 'none' }, { ...PEOPLES_SETUP, annotations });

    let requests: GeneratedRequest[] = [];
    let daysAgo = PAST_DAYS;
    const traffic = {
      projectId: project.id,
      from: midnight(PAST_DAYS),
      to: now,
      eventsPerDay: EVENTS_PER_DAY,
      pages: 120,
    };
    for (const request of generateTraffic(traffic)) {
      if (request.at >= midnight(daysAgo - 1)) {
        await this.send(requests, clock);
        requests = [];
        await this.close.close(project.id, addDays(today, -daysAgo--));
      }
      requests.push(request);
    }
    await this.send(requests, clock);

    clock.set(now);
    await this.playAgentsTask(project);
    clock.set(null);
  }

  private async send(requests: GeneratedRequest[], clock: MovableClock): Promise<void> {
    clock.set(requests.at(-1)?.at ?? clock.now());
    await Promise.all(requests.map(({ body, at, ...sender }) => this.ingest.ingest(body, sender, at)));
  }

  /** A person then renames one of the agent's widgets, so that the undo has something to keep. */
  private async playAgentsTask(project: Project): Promise<void> {
    const run = await this.runs.start(AGENT, project, 'Track coupons and search');
    await this.apply({ caller: AGENT, project, run: { join: run.id } }, AGENTS_SETUP);
    await this.transaction.run({ caller: PERSON, project, run: 'none' }, async () => {
      const widget = (await this.widgets.all(project.id)).find(({ title }) => title === 'Coupon funnel');
      if (widget) await this.widgets.update(project, widget.dashboardId, widget.id, { title: 'Do coupons pay off?' });
    });
  }

  private async apply(request: SetupRequest, setup: SetupDto): Promise<void> {
    await this.transaction.run(request, ({ project }) =>
      this.transfer.apply(project, { setup, dryRun: false, prune: false }),
    );
  }
}
