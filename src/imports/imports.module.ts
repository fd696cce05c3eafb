import { Module } from '@nestjs/common';
import { ClickProblemsModule } from '../click-problems/click-problems.module.js';
import { DayCloseModule } from '../day-close/day-close.module.js';
import { FunnelsModule } from '../funnels/funnels.module.js';
import { JourneysModule } from '../journeys/journeys.module.js';
import { StatsModule } from '../stats/stats.module.js';
import { ImportRecords } from './import-records.js';
import { ImportRunner } from './import-runner.js';
import { ImportedDays } from './imported-days.js';
import { ImportsController } from './imports.controller.js';
import { ImportsService } from './imports.service.js';
import { PlausibleImporter } from './plausible/plausible-importer.js';
import { StagedEvents } from './umami/staged-events.js';
import { UmamiImporter } from './umami/umami-importer.js';

@Module({
  // The features are here for their steps of the close, which the `import` command needs as the server does.
  imports: [DayCloseModule, StatsModule, FunnelsModule, JourneysModule, ClickProblemsModule],
  controllers: [ImportsController],
  providers: [
    ImportedDays,
    ImportRecords,
    ImportRunner,
    ImportsService,
    PlausibleImporter,
    StagedEvents,
    UmamiImporter,
  ],
})
export class ImportsModule {}
