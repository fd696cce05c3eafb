import { Module } from '@nestjs/common';
import { AnnotationsModule } from '../annotations/annotations.module.js';
import { DashboardsModule } from '../dashboards/dashboards.module.js';
import { FunnelsModule } from '../funnels/funnels.module.js';
import { RulesModule } from '../rules/rules.module.js';
import { SetupRunsModule } from '../setup-runs/setup-runs.module.js';
import { SetupTransferController } from './setup-transfer.controller.js';
import { SetupTransferService } from './setup-transfer.service.js';
import { SetupServices } from './stored-setup.js';

@Module({
  imports: [SetupRunsModule, RulesModule, FunnelsModule, DashboardsModule, AnnotationsModule],
  controllers: [SetupTransferController],
  providers: [SetupServices, SetupTransferService],
  exports: [SetupTransferService],
})
export class SetupTransferModule {}
