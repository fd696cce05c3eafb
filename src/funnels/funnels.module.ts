import { Module } from '@nestjs/common';
import { SetupRunsModule } from '../setup-runs/setup-runs.module.js';
import { FunnelsController } from './funnels.controller.js';
import { FunnelsService } from './funnels.service.js';

@Module({
  imports: [SetupRunsModule],
  controllers: [FunnelsController],
  providers: [FunnelsService],
  exports: [FunnelsService],
})
export class FunnelsModule {}
