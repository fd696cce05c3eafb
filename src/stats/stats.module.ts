import { Module } from '@nestjs/common';
import { DayCloseModule } from '../day-close/day-close.module.js';
import { CountedDefinitions } from './counted-definitions.js';

@Module({
  imports: [DayCloseModule],
  providers: [CountedDefinitions],
  exports: [CountedDefinitions],
})
export class StatsModule {}
