import { Module } from '@nestjs/common';
import { SetupRunsModule } from '../setup-runs/setup-runs.module.js';
import { DashboardsController } from './dashboards.controller.js';
import { DashboardsService } from './dashboards.service.js';
import { WidgetsController } from './widgets/widgets.controller.js';
import { WidgetsService } from './widgets/widgets.service.js';

@Module({
  imports: [SetupRunsModule],
  controllers: [DashboardsController, WidgetsController],
  providers: [DashboardsService, WidgetsService],
  exports: [DashboardsService, WidgetsService],
})
export class DashboardsModule {}
