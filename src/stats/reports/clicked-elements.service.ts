import { Injectable } from '@nestjs/common';
import { notesOnGap } from '../../day-close/coverage.js';
import { ProjectDays, type ReportDays } from '../../day-close/project-days.js';
import { ELEMENT } from '../../day-close/traffic/columns.js';
import type { Project } from '../../projects/project.entity.js';
import { canonicalConditions } from '../../rules/canonical-conditions.js';
import type { Condition } from '../../rules/conditions.js';
import type { RuleState } from '../../rules/rule.kind.js';
import { RulesService } from '../../rules/rules.service.js';
import { anyRuleSql, conditionsSql, readsPage } from '../conditions-sql.js';
import { certaintyOf, jointCertainty } from '../query/certainty.js';
import { spellWantedPath } from '../query/to-reading.js';
import type { Column } from '../totals/breakdowns.js';
import { CountedRules } from '../totals/counted-rules.js';
import type { Reading, TotalsRow } from '../totals/reading.js';
import { notesOn, TotalsReader } from '../totals/totals-reader.js';
import { ELEMENT_AND_PAGE, type Place, placesOf, rankPaths, ruleFinder } from './element-pages.js';
import { rankedPage } from './ranked-page.js';
import type {
  ClickedElementDto,
  ClickedElementsDto,
  ClickedElementsQueryDto,
  PreviewRuleDto,
  RulePreviewDto,
} from './reports.dto.js';

const PATHS_SHOWN = 3;

const columnsRead = (conditions: Condition[]): readonly Column[] =>
  readsPage(conditions) ? ELEMENT_AND_PAGE : ELEMENT;

function describe({ keys, clicks, visitors }: TotalsRow, places: Place[], rules: RuleState[]): ClickedElementDto {
  const [tag = null, text = null, , elementId = null, href = null, area = null, track = null] = keys;
  const paths = rankPaths(places);
  return {
    element: { tag, text, elementId, href, area, track },
    clicks,
    visitors,
    paths: paths.slice(0, PATHS_SHOWN),
    pageCount: paths.length,
    rules: rules.map(({ id, name }) => ({ id, name })),
  };
}

@Injectable()
export class ClickedElementsService {
  constructor(
    private readonly days: ProjectDays,
    private readonly rules: RulesService,
    private readonly countedRules: CountedRules,
    private readonly totals: TotalsReader,
  ) {}

  list(project: Project, query: ClickedElementsQueryDto): Promise<ClickedElementsDto> {
    return this.days.read(project, query, async (days) => {
      const rules = await this.rules.all(project.id);
      const reading = this.clicks(project, days);
      if (query.path) reading.filters = [{ column: 'path', op: 'matches', value: spellWantedPath(query.path) }];
      if (query.unnamed && rules.length > 0) {
        reading.where = {
          columns: columnsRead(rules.flatMap(({ conditions }) => conditions)),
          sql: (values) => `${anyRuleSql(rules, 'e', values)} IS NOT TRUE`,
        };
      }
      return { from: days.from, to: days.to, ...(await this.rank(reading, query, rules, days)) };
    });
  }

  /** What a rule with these conditions would count if it were created now. */
  preview(project: Project, draft: PreviewRuleDto): Promise<RulePreviewDto> {
    const conditions = canonicalConditions(draft.conditions, project);
    return this.days.read(project, draft, async (days) => {
      const reading = this.clicks(project, days);
      const rules = await this.countedRules.among(project.id, [{ conditions }], days.closed);
      for (const rule of rules) rule.days.push(...days.open);
      const totals = await this.totals.counts({ ...reading, scope: 'rule', rules, groups: [] });

      reading.where = {
        columns: columnsRead(conditions),
        sql: (values) => conditionsSql(conditions, 'e', values),
      };
      const ranked = await this.rank(reading, draft, await this.rules.all(project.id), days);
      const { clicks = 0, visitors = 0 } = totals.rows[0] ?? {};
      const certainty = jointCertainty([certaintyOf(notesOn(totals)), ranked]);
      return { from: days.from, to: days.to, clicks, visitors, items: ranked.items, ...certainty };
    });
  }

  private clicks({ id }: Project, { closed, open }: ReportDays): Reading {
    return {
      projectId: id,
      closed,
      open,
      scope: 'click',
      groups: ELEMENT,
      filters: [],
      measures: ['clicks', 'visitors'],
    };
  }

  private async rank(
    reading: Reading,
    query: { limit: number; cursor?: string },
    rules: RuleState[],
    { imported }: ReportDays,
  ): Promise<Omit<ClickedElementsDto, 'from' | 'to'>> {
    const page = rankedPage(query);
    const totals = await this.totals.counts({ ...reading, top: { by: 'sum(clicks)', limit: page.fetch } });
    const { rows, nextCursor } = page.cut(totals.rows);

    const elements = rows.map(({ keys }) => keys);
    const places = await placesOf(elements, reading, this.totals);
    const rulesNaming = ruleFinder(rules);
    const items = rows.map((row, index) => describe(row, places[index]!, rulesNaming(row.keys, places[index]!)));
    return { items, nextCursor, ...certaintyOf(notesOn({ ...totals, rows }), notesOnGap(imported, 'clicks')) };
  }
}
