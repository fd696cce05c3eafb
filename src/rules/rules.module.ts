import { Module } from '@nestjs/common';
import { SetupRunsModule } from '../setup-runs/setup-runs.module.js';
import { RulesController } from './rules.controller.js';
import { RulesService } from './rules.service.js';

@Module({
  imports: [SetupRunsModule],
  controllers: [RulesController],
  providers: [RulesService],
  exports: [RulesService],
})
export class RulesModule {}
