import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { DayCloseModule } from '../day-close/day-close.module.js';
import { FunnelsModule } from '../funnels/funnels.module.js';
import { RulesModule } from '../rules/rules.module.js';
import { StatsModule } from '../stats/stats.module.js';
import { EventsController } from './events.controller.js';
import { GroupWriter } from './group-writer.js';
import { EventsHandler } from './http/events.handler.js';
import { IngestKeys } from './ingest-keys.js';
import { IngestService } from './ingest.service.js';
import { IngestLog } from './install-status/ingest-log.js';
import { InstallStatusController } from './install-status/install-status.controller.js';
import { InstallStatusService } from './install-status/install-status.service.js';
import { Sites } from './steps/sites.js';

@Module({
  imports: [AuthModule, DayCloseModule, RulesModule, FunnelsModule, StatsModule],
  controllers: [EventsController, InstallStatusController],
  providers: [EventsHandler, GroupWriter, IngestKeys, IngestLog, IngestService, InstallStatusService, Sites],
  exports: [IngestService],
})
export class IngestModule {}
