import { Module } from '@nestjs/common';
import { ClickProblemsModule } from '../click-problems/click-problems.module.js';
import { DayCloseModule } from '../day-close/day-close.module.js';
import { FunnelsModule } from '../funnels/funnels.module.js';
import { JourneysModule } from '../journeys/journeys.module.js';
import { SetupRunsModule } from '../setup-runs/setup-runs.module.js';
import { StatsModule } from '../stats/stats.module.js';
import { DashboardsController } from './dashboards.controller.js';
import { DashboardsService } from './dashboards.service.js';
import { DashboardDataController } from './data/dashboard-data.controller.js';
import { DashboardDataService } from './data/dashboard-data.service.js';
import { WidgetPreviewController } from './data/widget-preview.controller.js';
import { WidgetsController } from './widgets/widgets.controller.js';
import { WidgetsService } from './widgets/widgets.service.js';

@Module({
  imports: [SetupRunsModule, DayCloseModule, StatsModule, FunnelsModule, JourneysModule, ClickProblemsModule],
  controllers: [DashboardsController, WidgetsController, DashboardDataController, WidgetPreviewController],
  providers: [DashboardsService, WidgetsService, DashboardDataService],
  exports: [DashboardsService, WidgetsService, DashboardDataService],
})
export class DashboardsModule {}
