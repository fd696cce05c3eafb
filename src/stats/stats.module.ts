import { Module } from '@nestjs/common';
import { DayCloseModule } from '../day-close/day-close.module.js';
import { RulesModule } from '../rules/rules.module.js';
import { SetupRunsModule } from '../setup-runs/setup-runs.module.js';
import { CountedDefinitions } from './counted-definitions.js';
import { PeriodReader } from './query/period-reader.js';
import { ClickedElementsService } from './reports/clicked-elements.service.js';
import { CustomEventsService } from './reports/custom-events.service.js';
import { OverviewService } from './reports/overview.service.js';
import { RealtimeService } from './reports/realtime.service.js';
import { StatsController } from './stats.controller.js';
import { StatsService } from './stats.service.js';
import { CountedRules } from './totals/counted-rules.js';
import { OpenCells } from './totals/open-cells.js';
import { TotalsReader } from './totals/totals-reader.js';
import { TotalsWriter } from './totals/totals-writer.js';
import { ValueCap } from './totals/value-cap.js';

@Module({
  imports: [DayCloseModule, RulesModule, SetupRunsModule],
  controllers: [StatsController],
  providers: [
    CountedDefinitions,
    CountedRules,
    TotalsWriter,
    ValueCap,
    OpenCells,
    TotalsReader,
    PeriodReader,
    StatsService,
    OverviewService,
    RealtimeService,
    ClickedElementsService,
    CustomEventsService,
  ],
  exports: [CountedDefinitions, CountedRules, StatsService, OverviewService, RealtimeService, CustomEventsService],
})
export class StatsModule {}
