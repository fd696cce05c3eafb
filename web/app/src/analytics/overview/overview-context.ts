import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { createContext, type ReactNode, use } from 'react';
import type { Metric } from '../shared/metrics.js';
import { useRange } from '../shared/range.js';
import { type Question, type Report, reportQuery, type ReportSource } from '../shared/report-source.js';
import { type Filter, useFilters } from './filters.js';

export interface OverviewSetup {
  source: ReportSource;
  /** The project whose annotations the person may write. Without it they are only read. */
  annotatedProject?: { id: string };
  /** More controls for the chart and each panel, given the question that it shows. */
  actionsFor?: (question: Question, title: string) => ReactNode;
  /** More controls for the last 30 minutes. */
  liveActions?: ReactNode;
}

export const OverviewContext = createContext<OverviewSetup | undefined>(undefined);

export function useOverview(): OverviewSetup {
  const setup = use(OverviewContext);
  if (!setup) throw new Error('useOverview() needs an <Overview> around it.');
  return setup;
}

/** Asks a question under the URL's range and filters. The last answer stays on screen until the next one comes. */
export function useReport(question: Question): UseQueryResult<Report> & { question: Question } {
  const [range] = useRange();
  const [filters] = useFilters();
  const whole = { ...range, ...question, filters: [...filters, ...(question.filters ?? [])] };
  const query = useQuery({ ...reportQuery(useOverview().source, whole), placeholderData: keepPreviousData });
  return { ...query, question: whole };
}

export function useRuleNames(needed: boolean): Record<string, string> | undefined {
  const { source } = useOverview();
  const { data, isError } = useQuery({ queryKey: ['rule names', source.id], queryFn: source.rules, enabled: needed });
  return isError || !needed ? {} : data && Object.fromEntries(data.map(({ id, name }) => [id, name]));
}

export const namesRule = (filters: Filter[]): boolean => filters.some(({ field }) => field === 'rule');

/** Page views are overstated only under a feature or event, where the overview does not ask for them. */
export const isExact = (period: { upperBounds?: boolean }, metric: Metric): boolean =>
  !period.upperBounds || metric === 'pageviews';
