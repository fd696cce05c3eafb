import { Injectable } from '@nestjs/common';
import { notesOnGap } from '../../day-close/coverage.js';
import { ProjectDays, type ReportDays } from '../../day-close/project-days.js';
import { ELEMENT, PAGE } from '../../day-close/traffic/columns.js';
import type { Project } from '../../projects/project.entity.js';
import { canonicalConditions } from '../../rules/canonical-conditions.js';
import { matchesConditions } from '../../rules/conditions.js';
import type { RuleState } from '../../rules/rule.kind.js';
import { RulesService } from '../../rules/rules.service.js';
import { conditionsSql, readsPage } from '../conditions-sql.js';
import { certaintyOf, jointCertainty } from '../query/certainty.js';
import { CountedRules } from '../totals/counted-rules.js';
import type { Reading, TotalsRow } from '../totals/reading.js';
import { notesOn, TotalsReader } from '../totals/totals-reader.js';
import { rankedPage } from './ranked-page.js';
import type {
  ClickedElementDto,
  ClickedElementsDto,
  ClickedElementsQueryDto,
  PreviewRuleDto,
  RulePreviewDto,
} from './reports.dto.js';

const PATHS_SHOWN = 3;
const MOST_PAGES = 200_000;
const ELEMENT_AND_PAGE = [...ELEMENT, ...PAGE];

// Stored text has no control characters, so this one cannot be mistaken for a part of it.
const identityOf = (keys: TotalsRow['keys']): string => keys.slice(0, ELEMENT.length).join('\x1f');
const IDENTITY_SQL = `array_to_string(ARRAY[${ELEMENT.join(', ')}], chr(31), '')`;

function describe({ keys, clicks, visitors }: TotalsRow, onPages: TotalsRow[], rules: RuleState[]): ClickedElementDto {
  const [tag = null, text = null, , elementId = null, href = null, area = null, track = null] = keys;
  const element = { tag, text, elementId, href, area, track };
  const places = onPages.map((row) => ({ ...element, host: row.keys.at(-2), path: row.keys.at(-1) }));
  const paths = [...new Set(places.flatMap(({ path }) => path ?? []))];
  const naming = rules.filter(({ conditions }) => {
    const ofElement = conditions.filter((condition) => !readsPage([condition]));
    return matchesConditions(ofElement, element) && places.some((place) => matchesConditions(conditions, place));
  });
  return {
    element,
    clicks,
    visitors,
    paths: paths.slice(0, PATHS_SHOWN),
    pageCount: paths.length,
    rules: naming.map(({ id, name }) => ({ id, name })),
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
      if (query.path)
        reading.filters = [{ column: 'path', op: query.path.includes('*') ? 'matches' : 'equals', value: query.path }];
      if (query.unnamed && rules.length > 0) {
        reading.where = {
          columns: rules.some(({ conditions }) => readsPage(conditions)) ? ELEMENT_AND_PAGE : ELEMENT,
          sql: (values) =>
            `(${rules.map(({ conditions }) => conditionsSql(conditions, 'e', values)).join(' OR ')}) IS NOT TRUE`,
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
        columns: readsPage(conditions) ? ELEMENT_AND_PAGE : ELEMENT,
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

    const pagesOf = new Map<string, TotalsRow[]>(rows.map(({ keys }) => [identityOf(keys), []]));
    const onPages = await this.totals.counts({
      ...reading,
      groups: ELEMENT_AND_PAGE,
      measures: ['clicks'],
      where: {
        columns: ELEMENT_AND_PAGE,
        sql: (values) =>
          `${IDENTITY_SQL} = ANY(${values.add([...pagesOf.keys()], 'text[]')}) AND ${reading.where?.sql(values) ?? 'true'}`,
      },
      top: { by: 'sum(clicks)', limit: MOST_PAGES },
    });
    for (const row of onPages.rows) pagesOf.get(identityOf(row.keys))?.push(row);

    const items = rows.map((row) => describe(row, pagesOf.get(identityOf(row.keys)) ?? [], rules));
    return { items, nextCursor, ...certaintyOf(notesOn({ ...totals, rows }), notesOnGap(imported, 'clicks')) };
  }
}
