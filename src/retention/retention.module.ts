import { Module } from '@nestjs/common';
import { DayCloseModule } from '../day-close/day-close.module.js';
import { ProjectsModule } from '../projects/projects.module.js';
import { Retention } from './retention.js';

@Module({ imports: [ProjectsModule, DayCloseModule], providers: [Retention] })
export class RetentionModule {}
