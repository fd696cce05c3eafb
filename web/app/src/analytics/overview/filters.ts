import { useNavigate, useSearch } from '@tanstack/react-router';
import type { Schemas } from '../../api/client.js';
import { dimensionLabel, PROP, valueLabel } from '../shared/dimensions.js';
import { OP_LABELS, type Op } from '../shared/operators.js';
import { IN_PLACE } from '../shared/range.js';

export type Filter = Schemas['FilterDto'];

export const FILTER_FIELDS = [
  ...['path', 'entryPath', 'exitPath', 'host', 'query', 'source', 'channel', 'referrer'],
  ...['utmCampaign', 'utmSource', 'utmMedium', 'utmContent', 'utmTerm'],
  ...['country', 'language', 'device', 'browser', 'os', 'rule', 'event'],
];

/** A filter's name in the URL: `?country=DE&contains.path=/blog`. */
export const keyOf = ({ field, op }: { field: string; op: string }): string =>
  op === 'equals' ? field : `${op}.${field}`;

function readFilter([key, raw]: [string, unknown]): Filter[] {
  const op = (Object.keys(OP_LABELS).find((name) => key.startsWith(`${name}.`)) ?? 'equals') as Op;
  const field = op === 'equals' ? key : key.slice(op.length + 1);
  if (raw === undefined || !(FILTER_FIELDS.includes(field) || field.startsWith(PROP))) return [];
  // The router reads a typed `2027` or `true` as JSON.
  return [{ field, op, value: raw === null || typeof raw === 'string' ? raw : JSON.stringify(raw) }];
}

export function useFilters(): [Filter[], (filters: Filter[]) => void] {
  const navigate = useNavigate();
  const current = Object.entries(useSearch({ strict: false })).flatMap(readFilter);
  function setFilters(filters: Filter[]): void {
    const removed = Object.fromEntries(current.map((filter) => [keyOf(filter), undefined]));
    const added = Object.fromEntries(filters.map((filter) => [keyOf(filter), filter.value]));
    void navigate({ to: '.', search: (old) => ({ ...old, ...removed, ...added }), ...IN_PLACE });
  }
  return [current, setFilters];
}

export const isGoal = (field: string): boolean => field === 'rule' || field === 'event' || field.startsWith(PROP);

/** "Country is" and "Germany". */
export function describeFilter({ field, op, value }: Filter, ruleNames: Record<string, string>): [string, string] {
  const isWholeValue = op === 'equals' || op === 'notEquals';
  return [
    `${dimensionLabel(field)} ${OP_LABELS[op]}`,
    isWholeValue ? valueLabel(field, value, ruleNames) : (value ?? ''),
  ];
}
