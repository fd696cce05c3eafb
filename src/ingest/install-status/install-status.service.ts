import { Injectable } from '@nestjs/common';
import { FunnelsService } from '../../funnels/funnels.service.js';
import { fillsStep } from '../../funnels/steps.js';
import { Settings } from '../../platform/settings.js';
import type { Project } from '../../projects/project.entity.js';
import { type Condition, matchesConditions } from '../../rules/conditions.js';
import { RulesService } from '../../rules/rules.service.js';
import { OverviewService } from '../../stats/reports/overview.service.js';
import { IngestLog } from './ingest-log.js';
import type { InstallStatusDto, TestEventDto } from './install-status.dto.js';
import { DROP_SENTENCES, proxyWarning } from './sentences.js';
import { snippetFor } from './snippet.js';

const warningsOf = (status: Awaited<ReturnType<IngestLog['status']>>): InstallStatusDto['warnings'] =>
  status?.proxyFault ? [proxyWarning(status.proxyFault)] : [];

@Injectable()
export class InstallStatusService {
  constructor(
    private readonly log: IngestLog,
    private readonly rules: RulesService,
    private readonly funnels: FunnelsService,
    private readonly settings: Settings,
    overview: OverviewService,
  ) {
    overview.warnWith(async ({ id }) => warningsOf(await this.log.status(id)).map(({ message }) => message));
  }

  async get(project: Project): Promise<InstallStatusDto> {
    const status = await this.log.status(project.id);
    const drops = await this.log.drops(project.id);
    return {
      snippet: snippetFor(project, this.settings.publicUrl),
      lastEventAt: status?.lastEventAt ?? null,
      warnings: warningsOf(status),
      dropped: drops.map(({ detail, ...drop }) => ({ ...drop, message: DROP_SENTENCES[drop.reason](detail) })),
      testEvents: await this.matchTestEvents(project.id),
    };
  }

  /** They are matched when read, so that a rule can be fixed and tried without clicking again. */
  private async matchTestEvents(projectId: string): Promise<TestEventDto[]> {
    const events = await this.log.testEvents(projectId);
    if (events.length === 0) return [];
    const rules = await this.rules.all(projectId);
    const funnels = await this.funnels.all(projectId);
    const conditions = new Map(rules.map((rule) => [rule.id, rule.conditions]));
    // A rule that is missing was deleted, with its step, between the two reads.
    const conditionsOf = (ruleId: string): Condition[] => conditions.get(ruleId) ?? [];

    return events.map((event) => {
      const candidate = { ...event, ...event.element };
      const matching = rules.filter((rule) => event.type === 'click' && matchesConditions(rule.conditions, candidate));
      const funnelSteps = funnels.flatMap(({ id, name, steps }) =>
        steps.flatMap((step, index) =>
          fillsStep(step, candidate, conditionsOf) ? [{ funnelId: id, name, step: index + 1 }] : [],
        ),
      );
      return { ...event, rules: matching.map(({ id, name }) => ({ id, name })), funnelSteps };
    });
  }
}
