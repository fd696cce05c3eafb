import { Module } from '@nestjs/common';
import { DayCloseModule } from '../day-close/day-close.module.js';
import { SetupRunsModule } from '../setup-runs/setup-runs.module.js';
import { ClickProblemsController } from './click-problems.controller.js';
import { ClickProblemsService } from './click-problems.service.js';
import { ProblemTotals } from './problem-totals.js';

@Module({
  imports: [DayCloseModule, SetupRunsModule],
  controllers: [ClickProblemsController],
  providers: [ClickProblemsService, ProblemTotals],
  exports: [ClickProblemsService],
})
export class ClickProblemsModule {}
