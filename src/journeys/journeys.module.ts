import { Module } from '@nestjs/common';
import { DayCloseModule } from '../day-close/day-close.module.js';
import { RulesModule } from '../rules/rules.module.js';
import { StatsModule } from '../stats/stats.module.js';
import { JourneyReader } from './journey-reader.js';
import { JourneyTotals } from './journey-totals.js';
import { JourneysController } from './journeys.controller.js';
import { JourneysService } from './journeys.service.js';

@Module({
  imports: [DayCloseModule, RulesModule, StatsModule],
  controllers: [JourneysController],
  providers: [JourneyTotals, JourneyReader, JourneysService],
  exports: [JourneysService],
})
export class JourneysModule {}
