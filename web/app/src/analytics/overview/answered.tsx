import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { isProblem, type Problem } from '../../api/client.js';
import { EmptyState, Loaded } from '../../ui/states.js';
import { formatDay } from '../shared/formats.js';
import { useRange } from '../shared/range.js';
import type { Question, Report } from '../shared/report-source.js';
import { describeFilter, keyOf, useFilters } from './filters.js';
import { namesRule, type useReport, useRuleNames } from './overview-context.js';

interface Props {
  query: ReturnType<typeof useReport>;
  loading: ReactNode;
  children: (report: Report) => ReactNode;
}

/** A report, its loading or error state, or why the filters rule it out. */
export function Answered({ query, loading, children }: Props): ReactNode {
  const error: unknown = query.error;
  if (isProblem(error, 'not_kept')) return <NotKept problem={error} question={query.question} />;
  if (isProblem(error) && error.code === 'missing_reference') return <DeletedFeature />;
  return (
    <Loaded query={query} loading={loading}>
      {children}
    </Loaded>
  );
}

function NotKept({ problem, question }: { problem: Problem; question: Question }): ReactNode {
  const [filters, setFilters] = useFilters();
  const [, setRange] = useRange();
  const ruleNames = useRuleNames(namesRule(filters)) ?? {};

  const offers = new Map<string, () => void>();
  for (const { groupBy, from, to, filters: allowed } of problem.nearest ?? []) {
    if (!(question.groupBy ?? []).every((dimension) => groupBy.includes(dimension))) continue;
    const kept = filters.filter((filter) => allowed.some((one) => keyOf(one) === keyOf(filter)));
    const inWords = kept.map((filter) => `“${describeFilter(filter, ruleNames).join(' ')}”`).join(' and ');
    if (from) offers.set(`Show from ${formatDay(from)}`, () => setRange({ from, to }));
    else offers.set(inWords ? `Keep only ${inWords}` : 'Clear the filters', () => setFilters(kept));
  }
  if (offers.size === 0) offers.set('Clear the filters', () => setFilters([]));

  return (
    <EmptyState
      title="Not available with these filters"
      description={`${problem.reason ?? problem.detail}. Only totals are stored, never a visitor's trail.`}
    >
      {[...offers].map(([label, accept]) => (
        <Button key={label} variant="default" size="xs" maw="17rem" title={label} onClick={accept}>
          <span style={{ overflow: 'hidden', textOverflow: 'ellipsis', lineHeight: 1.5 }}>{label}</span>
        </Button>
      ))}
    </EmptyState>
  );
}

function DeletedFeature(): ReactNode {
  const [filters, setFilters] = useFilters();
  return (
    <EmptyState title="The filtered feature no longer exists">
      <Button variant="default" size="xs" onClick={() => setFilters(filters.filter(({ field }) => field !== 'rule'))}>
        Remove that filter
      </Button>
    </EmptyState>
  );
}
