import { ANNOTATION } from '../annotations/annotation.kind.js';
import { DASHBOARD } from '../dashboards/dashboard.kind.js';
import { mapRules } from '../dashboards/widgets/widget-query.js';
import { WIDGET } from '../dashboards/widgets/widget.kind.js';
import { FUNNEL } from '../funnels/funnel.kind.js';
import { type FieldError, Problem } from '../platform/http/problem.js';
import type { Limits, Project } from '../projects/project.entity.js';
import { RULE } from '../rules/rule.kind.js';
import {
  anyKind,
  differingFields,
  type ItemKind,
  recordedFields,
  type StateOf,
} from '../setup-runs/items/item-kind.js';
import type { SetupItem } from '../setup-runs/items/setup-item.js';
import { KeyResolver } from './keys.js';
import { type MatchedSetup, matchSetup, type Pair } from './matching.js';
import type { AppliedChangeDto, ApplyReportDto, ApplySetupDto } from './setup.dto.js';
import type { SetupServices, StoredSetup } from './stored-setup.js';

/** One application of a document to a project. The route's transaction makes it all or nothing. */
export class SetupApplier {
  private readonly matched: MatchedSetup;
  private readonly doomed: StoredSetup;
  private readonly rules: KeyResolver;
  private readonly funnels: KeyResolver;
  private readonly project: Project;
  private readonly changes: AppliedChangeDto[] = [];
  private unchanged = 0;

  constructor(
    private readonly services: SetupServices,
    project: Project,
    stored: StoredSetup,
    private readonly input: ApplySetupDto,
  ) {
    this.matched = matchSetup(input.setup, stored);
    this.doomed = input.prune ? unnamedIn(this.matched, stored) : NOTHING;
    this.project = { ...project, limits: limitsUntilPruned(project.limits, stored, this.matched, this.doomed) };
    this.rules = new KeyResolver(RULE.noun, stored.rules);
    this.funnels = new KeyResolver(FUNNEL.noun, stored.funnels);
  }

  /** What is referred to is written before what refers to it, and deleted after. */
  async apply(): Promise<ApplyReportDto> {
    await this.putRules();
    await this.putFunnels();
    await this.putDashboards();
    await this.putAnnotations();
    await this.prune();

    const withAction = (action: string): AppliedChangeDto[] =>
      this.changes.filter((change) => change.action === action);
    const [deleted, updated, created] = [withAction('delete'), withAction('update'), withAction('create')];
    const counts = {
      created: created.length,
      updated: updated.length,
      deleted: deleted.length,
      unchanged: this.unchanged,
    };
    return { dryRun: this.input.dryRun, ...counts, changes: [...deleted, ...updated, ...created] };
  }

  private async putRules(): Promise<void> {
    const { project, services } = this;
    for (const pair of this.matched.rules.pairs) {
      await this.put(RULE, pair, async ({ key, ...input }, id) => {
        const rule = await (id ? services.rules.update(project, id, input) : services.rules.create(project, input));
        this.rules.learn(key, rule);
        return rule;
      });
    }
  }

  private async putFunnels(): Promise<void> {
    const { project, services } = this;
    for (const pair of this.matched.funnels.pairs) {
      await this.put(FUNNEL, pair, async ({ key, name, steps }, id) => {
        const input = {
          name,
          steps: steps.map(({ rule, ...step }) => ({ ...step, ruleId: rule && this.rules.idOf(rule) })),
        };
        const funnel = await (id
          ? services.funnels.update(project, id, input)
          : services.funnels.create(project, input));
        this.funnels.learn(key, funnel);
        return funnel;
      });
    }
  }

  private async putDashboards(): Promise<void> {
    const { project, services } = this;
    for (const [index, pair] of this.matched.dashboards.pairs.entries()) {
      const dashboard = await this.put(DASHBOARD, pair, (input, id) =>
        id ? services.dashboards.update(project, id, input) : services.dashboards.create(project, input),
      );
      for (const widgetPair of this.matched.widgets[index]?.pairs ?? []) {
        await this.put(WIDGET, widgetPair, ({ query: { funnel, ...query }, ...widget }, id) => {
          const funnelId = funnel && this.funnels.idOf(funnel);
          const input = { ...widget, query: { ...mapRules(query, this.rules.idOf), funnelId } };
          return id
            ? services.widgets.update(project, dashboard.id, id, input)
            : services.widgets.create(project, dashboard.id, input);
        });
      }
    }
  }

  private async putAnnotations(): Promise<void> {
    for (const pair of this.matched.annotations.pairs) {
      await this.put(
        ANNOTATION,
        pair,
        async (input) => pair.stored ?? this.services.annotations.create(this.project, input),
      );
    }
  }

  private async prune(): Promise<void> {
    const { project, services, doomed } = this;
    await this.drop(ANNOTATION, doomed.annotations, ({ id }) => services.annotations.remove(project, id));
    await this.drop(WIDGET, doomed.widgets, ({ id, dashboardId }) => services.widgets.remove(project, dashboardId, id));
    await this.drop(DASHBOARD, doomed.dashboards, ({ id }) => services.dashboards.remove(project, id));
    await this.drop(FUNNEL, doomed.funnels, ({ id }) => services.funnels.remove(project, id));
    await this.drop(RULE, doomed.rules, ({ id }) => services.rules.remove(project, id));
  }

  private async put<Item extends SetupItem, Given>(
    kind: ItemKind<Item>,
    { path, given, stored }: Pair<Given, StateOf<Item>>,
    write: (given: Given, storedId: string | undefined) => Promise<StateOf<Item>>,
  ): Promise<StateOf<Item>> {
    const item = await write(given, stored?.id).catch((error: unknown) => {
      throw error instanceof Problem ? locate(error, path) : error;
    });
    const named = { kind: kind.name, itemId: item.id, name: kind.nameOf(item) };
    const fields = stored ? differingFields(recordedFields(anyKind(kind)), stored, item) : [];
    if (!stored) this.changes.push({ ...named, itemId: this.input.dryRun ? null : item.id, action: 'create', fields });
    else if (fields.length > 0) this.changes.push({ ...named, action: 'update', fields });
    else this.unchanged++;
    return item;
  }

  private async drop<Item extends SetupItem>(
    kind: ItemKind<Item>,
    items: StateOf<Item>[],
    remove: (item: StateOf<Item>) => Promise<void>,
  ): Promise<void> {
    for (const item of items) {
      await remove(item);
      this.changes.push({ kind: kind.name, itemId: item.id, name: kind.nameOf(item), action: 'delete', fields: [] });
    }
  }
}

const NOTHING: StoredSetup = { rules: [], funnels: [], dashboards: [], widgets: [], annotations: [] };

function unnamedIn(
  { rules, funnels, dashboards, widgets, annotations }: MatchedSetup,
  stored: StoredSetup,
): StoredSetup {
  const goneDashboards = new Set(dashboards.unnamed.map(({ id }) => id));
  return {
    rules: rules.unnamed,
    funnels: funnels.unnamed,
    dashboards: dashboards.unnamed,
    widgets: [
      ...widgets.flatMap(({ unnamed }) => unnamed),
      ...stored.widgets.filter(({ dashboardId }) => goneDashboards.has(dashboardId)),
    ],
    annotations: annotations.unnamed,
  };
}

/** Deletions come last, so a kind whose end state fits its limit may pass the limit on the way. */
function limitsUntilPruned(limits: Limits, stored: StoredSetup, matched: MatchedSetup, doomed: StoredSetup): Limits {
  const eased = { ...limits };
  for (const name of Object.keys(doomed) as (keyof StoredSetup)[]) {
    const pairs = [matched[name]].flat().flatMap((section): Pair<unknown, unknown>[] => section.pairs);
    const most = stored[name].length + pairs.filter((pair) => !pair.stored).length;
    if (most - doomed[name].length <= limits[name]) eased[name] = most;
  }
  return eased;
}

function locate(problem: Problem, path: string): Problem {
  const { errors } = problem.extensions as { errors?: FieldError[] };
  if (errors) return Problem.invalid(...errors.map(({ field, message }) => ({ field: `${path}.${field}`, message })));
  return new Problem(problem.code, `${path}: ${problem.detail}`, problem.extensions);
}
