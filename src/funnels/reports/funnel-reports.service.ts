import { Injectable } from '@nestjs/common';
import { type Day, daysOf } from '../../day-close/calendar.js';
import { withoutEvents } from '../../day-close/coverage.js';
import { ProjectDays, type ReportDays } from '../../day-close/project-days.js';
import { Problem } from '../../platform/http/problem.js';
import type { Project } from '../../projects/project.entity.js';
import { RulesService } from '../../rules/rules.service.js';
import { anyKind } from '../../setup-runs/items/item-kind.js';
import { ItemStores } from '../../setup-runs/items/item-store.js';
import { counted } from '../../setup-runs/words.js';
import { CountedDefinitions, wasCounted } from '../../stats/counted-definitions.js';
import { certaintyOf } from '../../stats/query/certainty.js';
import { canonicalSteps } from '../canonical-steps.js';
import { FUNNEL } from '../funnel.kind.js';
import { FunnelsService } from '../funnels.service.js';
import { byId, type Definition, resolve, resolvedStepName, ruleIdsOf } from '../history/definition.js';
import { FunnelHistory, type FunnelVersion } from '../history/funnel-history.js';
import { type Step, stepName } from '../steps.js';
import { FunnelCounts, type GroupCounts } from './funnel-counts.js';
import type {
  EarlierDefinitionDto,
  FunnelGroupDto,
  FunnelPreviewDto,
  FunnelReportDto,
  FunnelReportQuery,
  FunnelSplitDto,
  FunnelStepReportDto,
  PreviewFunnelDto,
} from './funnel-report.dto.js';

const CAPPED = 'Some days had more groups than are kept. The rarest are counted as "(other)".';
const MAY_MISS_STEPS =
  'Some days had more distinct text than is kept. Later values are counted as "(other)", so steps may have been missed.';

interface NamedDefinition extends Definition {
  names: string[];
}

@Injectable()
export class FunnelReportsService {
  constructor(
    private readonly days: ProjectDays,
    private readonly funnels: FunnelsService,
    private readonly rules: RulesService,
    private readonly stores: ItemStores,
    private readonly history: FunnelHistory,
    private readonly definitions: CountedDefinitions,
    private readonly counts: FunnelCounts,
  ) {}

  report(project: Project, id: string, query: FunnelReportQuery): Promise<FunnelReportDto> {
    return this.days.read(project, query, async (days) => {
      const current = await this.resolve(project, (await this.funnels.get(project, id)).steps);
      const versions = await this.history.versions(project.id, [id]);
      const funnel = query.definition && query.definition !== current.key ? pick(versions, query.definition) : current;
      const keys = versions.map(({ key }) => key);
      const spans = await this.definitions.spans(project.id, FUNNEL.name, keys);

      const needsClicks = funnel.definition.some(({ type }) => type === 'click');
      const gap = new Set((needsClicks ? days.imported : withoutEvents(days.imported)).flatMap(({ days }) => days));
      const isCounted = (day: Day): boolean => wasCounted(spans.get(funnel.key), day) && !gap.has(day);
      const elapsed = daysOf({ from: days.from, to: days.to < days.today ? days.to : days.today });
      const countedDays = elapsed.filter(isCounted);
      const withCounts = { ...days, closed: days.closed.filter(isCounted), open: days.open.filter(isCounted) };
      return {
        ...(await this.figures(project, funnel, withCounts, countedDays, query)),
        countedDays: countedDays.length,
        missingDays: elapsed.filter((day) => !isCounted(day)),
        earlierDefinitions: versions.filter(({ key }) => spans.get(key)?.length).flatMap(asEarlier),
      };
    });
  }

  preview(project: Project, input: PreviewFunnelDto): Promise<FunnelPreviewDto> {
    const steps = canonicalSteps(input.steps, project);
    return this.days.read(project, { period: 'today' }, async (days) => {
      await this.stores.guards.refuseMissingReferences(anyKind(FUNNEL), project.id, { steps });
      return this.figures(project, await this.resolve(project, steps), days, [days.today], input);
    });
  }

  private async resolve(project: Project, steps: Step[]): Promise<NamedDefinition> {
    const rules = byId(await this.rules.find(project.id, ruleIdsOf(steps)));
    return { ...resolve(steps, rules), names: steps.map((step) => stepName(step, (id) => rules.get(id)?.name ?? id)) };
  }

  private async figures(
    project: Project,
    funnel: NamedDefinition,
    { from, to, closed, open }: ReportDays,
    countedDays: Day[],
    { groupBy: split, limit = 100 }: FunnelSplitDto,
  ): Promise<FunnelPreviewDto> {
    const mostGroups = split === 'day' ? countedDays.length : limit + 1;
    const counts = await this.counts.read({ projectId: project.id, funnel, closed, open, split, mostGroups });
    const groups = split === 'day' ? everyDay(countedDays, counts.groups, funnel) : counts.groups.slice(0, limit);

    const doubt = counts.mayMissSteps ? MAY_MISS_STEPS : counts.capped && CAPPED;
    const { exact, notes } = certaintyOf([], doubt ? [doubt] : []);
    notes.push(...counts.withoutVisitor.flatMap(noteOnLeftOut));
    if (counts.groups.length > groups.length) notes.push(`There are more groups than the ${limit} shown.`);
    const steps = funnel.names.map((name, index) => stepReport(name, counts.visitors, index));
    return { from, to, steps, groups: split && groups.map(groupReport), exact, notes };
  }
}

function noteOnLeftOut(events: number, index: number): string[] {
  if (events === 0) return [];
  return [
    `Step ${index + 1} leaves out ${counted(events, 'event')} that arrived without a visitor. ` +
      "A server's event counts in a funnel only if it is sent with the visitor's ip and userAgent.",
  ];
}

function pick(versions: FunnelVersion[], key: string): NamedDefinition {
  const version = versions.find((candidate) => candidate.key === key);
  if (version) return { ...version, names: version.definition.map(resolvedStepName) };
  throw Problem.invalid({ field: 'definition', message: "must be a key from this funnel's earlierDefinitions" });
}

const asEarlier = ({ key, definition, firstDay, replacedAt }: FunnelVersion): EarlierDefinitionDto[] =>
  replacedAt ? [{ key, steps: definition.map(resolvedStepName), firstDay, replacedAt: replacedAt.toISOString() }] : [];

function everyDay(days: Day[], groups: GroupCounts[], { names }: NamedDefinition): GroupCounts[] {
  const byDay = new Map(groups.map((group) => [group.value, group]));
  return days.map((day) => byDay.get(day) ?? { value: day, visitors: names.map(() => 0) });
}

const share = (part = 0, whole = 0): number | null => (whole > 0 ? part / whole : null);

function stepReport(name: string, byStep: number[], index: number): FunnelStepReportDto {
  const visitors = byStep[index] ?? 0;
  const before = byStep[index - 1] ?? visitors;
  const dropOff = before - visitors;
  return { name, visitors, dropOff, dropOffRate: share(dropOff, before), conversionRate: share(visitors, byStep[0]) };
}

const groupReport = ({ value, visitors }: GroupCounts): FunnelGroupDto => ({
  value,
  visitors,
  conversionRate: share(visitors.at(-1), visitors[0]),
});
