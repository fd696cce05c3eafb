import { Module } from '@nestjs/common';
import { ProjectsModule } from '../projects/projects.module.js';
import { DayClose } from './day-close.js';
import { OpenEvents } from './open-events.js';
import { ProjectDays } from './project-days.js';

@Module({
  imports: [ProjectsModule],
  providers: [DayClose, OpenEvents, ProjectDays],
  exports: [DayClose, OpenEvents, ProjectDays],
})
export class DayCloseModule {}
