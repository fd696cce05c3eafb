import { type DynamicModule, Module } from '@nestjs/common';
import { AnnotationsModule } from './annotations/annotations.module.js';
import { BackupModule } from './backup/backup.module.js';
import { ClickProblemsModule } from './click-problems/click-problems.module.js';
import { DashboardsModule } from './dashboards/dashboards.module.js';
import { DemoModule } from './demo/demo.module.js';
import { FunnelsModule } from './funnels/funnels.module.js';
import { ImportsModule } from './imports/imports.module.js';
import { IngestModule } from './ingest/ingest.module.js';
import { JourneysModule } from './journeys/journeys.module.js';
import { McpModule } from './mcp/mcp.module.js';
import type { Clock } from './platform/clock.js';
import type { EmbeddedServer } from './platform/database/embedded-server.js';
import { MonitoringModule } from './platform/metrics/monitoring.module.js';
import { PlatformModule } from './platform/platform.module.js';
import type { Settings } from './platform/settings.js';
import { ProjectsModule } from './projects/projects.module.js';
import { RetentionModule } from './retention/retention.module.js';
import { RulesModule } from './rules/rules.module.js';
import { SetupTransferModule } from './setup-transfer/setup-transfer.module.js';
import { SharingModule } from './sharing/sharing.module.js';
import { StatsModule } from './stats/stats.module.js';
import { TrackerScriptModule } from './tracker-script/tracker-script.module.js';
import { WebAppModule } from './web-app/web-app.module.js';

@Module({})
export class AppModule {
  static forRoot(settings: Settings, clock: Clock, embedded?: EmbeddedServer): DynamicModule {
    return {
      module: AppModule,
      imports: [
        PlatformModule.forRoot(settings, clock, embedded),
        MonitoringModule,
        // Early, because Express tries routes in this order, and a tool call is routed twice.
        McpModule,
        ProjectsModule,
        RulesModule,
        FunnelsModule,
        JourneysModule,
        ClickProblemsModule,
        DashboardsModule,
        AnnotationsModule,
        SetupTransferModule,
        StatsModule,
        IngestModule,
        ImportsModule,
        SharingModule,
        BackupModule,
        RetentionModule,
        DemoModule,
        TrackerScriptModule,
        WebAppModule,
      ],
    };
  }
}
