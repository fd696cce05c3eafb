import { Autocomplete, Group, NativeSelect, Select } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useProject } from '../../shell/project.js';
import { allRules, projectSource, type Question, reportQuery } from '../shared/report-source.js';
import type { Point } from './steps.js';

const TYPES = [
  { value: 'page', label: 'Page' },
  { value: 'rule', label: 'Click' },
  { value: 'event', label: 'Event' },
];

interface ValueProps {
  'aria-label': string;
  /** `rule` offers the project's rules, and any other dimension the values seen in the last 30 days. */
  dimension: string;
  value: string;
  placeholder?: string;
  error?: ReactNode;
  required?: boolean;
  onChange: (value: string) => void;
  /** When a suggestion is taken, Enter is pressed or the field is left. */
  onSettle?: (value: string) => void;
}

const FILL = { flex: '1 1 9rem', miw: 0, limit: 50 };

function RuleSelect({ value, onChange, onSettle, dimension, ...input }: ValueProps): ReactNode {
  const project = useProject();
  const rules = useQuery({ queryKey: ['choices', project.id, dimension], queryFn: () => allRules(project) });
  return (
    <Select
      {...FILL}
      {...input}
      searchable
      allowDeselect={false}
      placeholder="Choose a named click"
      nothingFoundMessage={rules.error?.message ?? 'None found. Name clicks under Features.'}
      data={rules.data?.map(({ id, name }) => ({ value: id, label: name }))}
      value={value || null}
      onChange={(id) => {
        onChange(id ?? '');
        onSettle?.(id ?? '');
      }}
    />
  );
}

function SeenValueInput({ dimension, onSettle, ...input }: ValueProps): ReactNode {
  const question: Question = { metrics: ['visitors'], groupBy: [dimension], limit: 500 };
  const seen = useQuery(reportQuery(projectSource(useProject()), question));
  return (
    <Autocomplete
      {...FILL}
      {...input}
      data={seen.data?.rows.map((row) => row[dimension]).filter((value) => typeof value === 'string')}
      onOptionSubmit={onSettle}
      onBlur={() => onSettle?.(input.value)}
      onKeyDown={(event) => event.key === 'Enter' && onSettle?.(input.value)}
    />
  );
}

export function ValuePicker(props: ValueProps): ReactNode {
  return props.dimension === 'rule' ? <RuleSelect {...props} /> : <SeenValueInput {...props} />;
}

interface Props {
  /** What is being chosen, as in "step 2". */
  label: string;
  point: Point;
  onChange: (point: Point) => void;
  onSettle?: (point: Point) => void;
  error?: ReactNode;
  /** What an empty field stands for. Without it, a value is required. */
  whenEmpty?: string;
}

export function PointPicker({ label, point: { type, value }, onChange, onSettle, error, whenEmpty }: Props): ReactNode {
  return (
    <Group gap={6} align="start" wrap="nowrap">
      <NativeSelect
        aria-label={`Kind of ${label}`}
        flex="none"
        data={TYPES}
        value={type}
        onChange={(event) => onChange({ type: event.currentTarget.value as Point['type'], value: '' })}
      />
      <ValuePicker
        aria-label={`${TYPES.find((option) => option.value === type)?.label} of ${label}`}
        dimension={type === 'page' ? 'path' : type}
        placeholder={whenEmpty ?? (type === 'page' ? '/pricing or /blog/*' : 'purchase')}
        required={!whenEmpty}
        value={value}
        error={error}
        onChange={(text) => onChange({ type, value: text })}
        onSettle={(text) => onSettle?.({ type, value: text })}
      />
    </Group>
  );
}
