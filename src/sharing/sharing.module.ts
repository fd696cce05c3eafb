import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { DashboardsModule } from '../dashboards/dashboards.module.js';
import { StatsModule } from '../stats/stats.module.js';
import { ShareLinksController } from './links/share-links.controller.js';
import { ShareLinksService } from './links/share-links.service.js';
import { PassesService } from './viewing/passes.service.js';
import { SharedDashboardService } from './viewing/shared-dashboard.service.js';
import { SharedPageController } from './viewing/shared-page.controller.js';

@Module({
  imports: [AuthModule, StatsModule, DashboardsModule],
  controllers: [ShareLinksController, SharedPageController],
  providers: [ShareLinksService, PassesService, SharedDashboardService],
})
export class SharingModule {}
