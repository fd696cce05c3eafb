import { Module } from '@nestjs/common';
import { DayCloseModule } from '../day-close/day-close.module.js';
import { RulesModule } from '../rules/rules.module.js';
import { SetupRunsModule } from '../setup-runs/setup-runs.module.js';
import { StatsModule } from '../stats/stats.module.js';
import { FunnelsController } from './funnels.controller.js';
import { FunnelsService } from './funnels.service.js';
import { FunnelHistory } from './history/funnel-history.js';
import { FunnelLosses } from './history/funnel-losses.js';
import { FunnelCounts } from './reports/funnel-counts.js';
import { FunnelReportsController } from './reports/funnel-reports.controller.js';
import { FunnelReportsService } from './reports/funnel-reports.service.js';

@Module({
  imports: [SetupRunsModule, DayCloseModule, RulesModule, StatsModule],
  controllers: [FunnelsController, FunnelReportsController],
  providers: [FunnelsService, FunnelHistory, FunnelLosses, FunnelCounts, FunnelReportsService],
  exports: [FunnelsService, FunnelReportsService],
})
export class FunnelsModule {}
