import { Module } from '@nestjs/common';
import { ProjectsModule } from '../projects/projects.module.js';
import { DayClose } from './day-close.js';
import { OpenEvents } from './open-events.js';
import { ProjectDays } from './project-days.js';
import { EventLoader } from './traffic/event-loader.js';
import { OpenTraffic } from './traffic/open-traffic.js';

@Module({
  imports: [ProjectsModule],
  providers: [DayClose, OpenEvents, ProjectDays, EventLoader, OpenTraffic],
  exports: [DayClose, OpenEvents, ProjectDays, OpenTraffic],
})
export class DayCloseModule {}
