import { Injectable } from '@nestjs/common';
import { type Day, daysOf } from '../../day-close/calendar.js';
import { ProjectDays } from '../../day-close/project-days.js';
import { RULE } from '../../rules/rule.kind.js';
import type { Loss, Transition } from '../../setup-runs/items/item-kind.js';
import { counted } from '../../setup-runs/words.js';
import { CountedDefinitions, type CountedSpan, RETIRED_DAYS, wasCounted } from '../../stats/counted-definitions.js';
import { FUNNEL } from '../funnel.kind.js';
import { byId, resolve } from './definition.js';
import { FunnelHistory } from './funnel-history.js';

/** What an undo does to the counted days of funnels. */
@Injectable()
export class FunnelLosses {
  constructor(
    private readonly days: ProjectDays,
    private readonly definitions: CountedDefinitions,
    private readonly history: FunnelHistory,
  ) {}

  async of(transition: Transition): Promise<Loss[]> {
    const { project } = transition;
    const [before, after] = [keyedFunnels(transition, 'before'), keyedFunnels(transition, 'after')];
    const changed = [...new Map([...before, ...after])].filter(([id]) => before.get(id)?.key !== after.get(id)?.key);
    if (changed.length === 0) return [];

    const today = await this.days.today(project);
    const ids = changed.map(([id]) => id);
    const keys = ids.flatMap((id) => [before.get(id)?.key ?? [], after.get(id)?.key ?? []].flat());
    const spans = await this.definitions.spans(project.id, FUNNEL.name, keys);
    const versions = await this.history.versions(project.id, ids);
    const firstDays = new Map(versions.map(({ funnelId, key, firstDay }) => [funnelId + key, firstDay]));

    return changed.map(([id, { name }]) => {
      const [leaving, returning] = [before.get(id)?.key, after.get(id)?.key];
      const shown = leaving ? countedDays(spans.get(leaving) ?? [], today) : [];
      if (!returning) return { kind: FUNNEL.name, itemId: id, days: shown.length, message: removal(name, shown) };

      // Today is never lost: a definition counts the whole of the day on which it returns.
      const isMissed = (day: Day): boolean => day < today && !wasCounted(spans.get(returning), day);
      const gaps = daysOf({ from: firstDays.get(id + returning) ?? today, to: today }).filter(isMissed);
      const hidden = shown.filter(isMissed);
      const message = leaving ? change(name, gaps, hidden) : restoration(name, gaps);
      return { kind: FUNNEL.name, itemId: id, days: new Set([...gaps, ...hidden]).size, message };
    });
  }
}

function keyedFunnels(transition: Transition, side: 'before' | 'after'): Map<string, { name: string; key: string }> {
  const rules = byId(transition[side](RULE));
  return new Map(transition[side](FUNNEL).map(({ id, name, steps }) => [id, { name, key: resolve(steps, rules).key }]));
}

const countedDays = (spans: CountedSpan[], today: Day): Day[] =>
  spans.flatMap(({ firstDay, lastDay }) =>
    daysOf({ from: firstDay, to: lastDay && lastDay < today ? lastDay : today }),
  );

const WITHOUT_GAP = `with no gap if it comes within ${RETIRED_DAYS} days`;

const removal = (name: string, shown: Day[]): string =>
  `The funnel "${name}" goes, with its ${counted(shown.length, 'counted day')}. ` +
  `A redo recovers what was counted, ${WITHOUT_GAP}.`;

const restoration = (name: string, gaps: Day[]): string =>
  gaps.length === 0
    ? `The funnel "${name}" comes back with no day lost, so a redo has nothing to recover.`
    : `The funnel "${name}" comes back without ${gapsInWords(gaps)}. Neither this undo nor a redo recovers that.`;

function change(name: string, gaps: Day[], hidden: Day[]): string {
  const outcome = gaps.length > 0 ? `without ${gapsInWords(gaps)}` : 'which has missed no day';
  const redo =
    hidden.length > 0
      ? `Its report loses ${counted(hidden.length, 'day')} that only the present definition counted; a redo recovers`
      : 'A redo recovers';
  return (
    `The funnel "${name}" returns to an earlier definition, ${outcome}. ` +
    `${redo} the present definition's counts, ${WITHOUT_GAP}.`
  );
}

const gapsInWords = (gaps: Day[]): string =>
  `${counted(gaps.length, 'day')} on which it was not counted ` +
  (gaps.length === 1 ? `(${gaps[0]})` : `(between ${gaps[0]} and ${gaps.at(-1)})`);
