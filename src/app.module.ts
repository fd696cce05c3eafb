import { type DynamicModule, Module } from '@nestjs/common';
import { IngestModule } from './ingest/ingest.module.js';
import type { Clock } from './platform/clock.js';
import { PlatformModule } from './platform/platform.module.js';
import type { Settings } from './platform/settings.js';
import { ProjectsModule } from './projects/projects.module.js';
import { StatsModule } from './stats/stats.module.js';
import { TrackerScriptModule } from './tracker-script/tracker-script.module.js';
import { WebAppModule } from './web-app/web-app.module.js';

@Module({})
export class AppModule {
  static forRoot(settings: Settings, clock: Clock): DynamicModule {
    return {
      module: AppModule,
      imports: [
        PlatformModule.forRoot(settings, clock),
        ProjectsModule,
        StatsModule,
        IngestModule,
        TrackerScriptModule,
        WebAppModule,
      ],
    };
  }
}
