import { Module } from '@nestjs/common';
import { DashboardsModule } from '../dashboards/dashboards.module.js';
import { DayCloseModule } from '../day-close/day-close.module.js';
import { IngestModule } from '../ingest/ingest.module.js';
import { ProjectsModule } from '../projects/projects.module.js';
import { SetupRunsModule } from '../setup-runs/setup-runs.module.js';
import { SetupTransferModule } from '../setup-transfer/setup-transfer.module.js';
import { DemoShop } from './demo-shop.js';

@Module({
  imports: [ProjectsModule, IngestModule, DayCloseModule, SetupRunsModule, SetupTransferModule, DashboardsModule],
  providers: [DemoShop],
})
export class DemoModule {}
