import { Injectable } from '@nestjs/common';
import type { AnnotationState } from '../annotations/annotation.kind.js';
import { AnnotationsService } from '../annotations/annotations.service.js';
import type { DashboardState } from '../dashboards/dashboard.kind.js';
import { DashboardsService } from '../dashboards/dashboards.service.js';
import type { WidgetState } from '../dashboards/widgets/widget.kind.js';
import { WidgetsService } from '../dashboards/widgets/widgets.service.js';
import type { FunnelState } from '../funnels/funnel.kind.js';
import { FunnelsService } from '../funnels/funnels.service.js';
import { Database } from '../platform/database/database.js';
import type { RuleState } from '../rules/rule.kind.js';
import { RulesService } from '../rules/rules.service.js';
import type { SetupDto } from './setup.dto.js';

/** Each list is oldest first. */
export interface StoredSetup {
  rules: RuleState[];
  funnels: FunnelState[];
  dashboards: DashboardState[];
  widgets: WidgetState[];
  annotations: AnnotationState[];
}

/** The services that single writes go through, so that a document meets the same checks and limits. */
@Injectable()
export class SetupServices {
  constructor(
    private readonly database: Database,
    readonly rules: RulesService,
    readonly funnels: FunnelsService,
    readonly dashboards: DashboardsService,
    readonly widgets: WidgetsService,
    readonly annotations: AnnotationsService,
  ) {}

  /** For a document, only the lists that it can change or refer to are read. The others come empty. */
  read(projectId: string, document?: SetupDto): Promise<StoredSetup> {
    const has = (...lists: (keyof SetupDto)[]): boolean => !document || lists.some((list) => document[list]);
    return this.database.snapshot(async () => ({
      rules: has('rules', 'funnels', 'dashboards') ? await this.rules.all(projectId) : [],
      funnels: has('funnels', 'dashboards') ? await this.funnels.all(projectId) : [],
      dashboards: has('dashboards') ? await this.dashboards.all(projectId) : [],
      widgets: has('dashboards') ? await this.widgets.all(projectId) : [],
      annotations: has('annotations') ? await this.annotations.all(projectId) : [],
    }));
  }
}
